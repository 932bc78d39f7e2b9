-- One row: every var, checked and typed. Python models read their settings here.
{{ check_settings() }}

select
{% for name in setting_rules() %}
    {{ setting_sql(name) }} as {{ name }}{{ ',' if not loop.last }}
{% endfor %}
