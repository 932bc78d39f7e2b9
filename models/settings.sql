-- One row: every var, checked and typed. Python models read their settings here.
{{ check_settings() }}

select
    {% for name in setting_rules() if name != 'seed' %}
    {{ setting_sql(name) }} as {{ name }},
    {% endfor %}
    {{ setting_sql('seed') }} as seed
