{# A var as given. dbt lets a host project's global vars outrank a package's defaults, but the host's `coverage` is not
   ours: only the command line and the host's `vars: {costvar: ...}` count. #}
{% macro own_var(name) %}
    {% set project = adapter.config %}
    {% set in_host = project.vars.to_dict() if project.project_name != 'costvar' else {} %}
    {% if name in in_host and name not in project.cli_vars and name not in (in_host.get('costvar') or {}) %}
        {{ return(project.load_dependencies()['costvar'].vars.to_dict().get(name)) }}
    {% endif %}
    {{ return(var(name, none)) }}
{% endmacro %}


{# Schema files cannot call own_var. And a host that names its input globally must not get the demo hospital. #}
{% macro check_host_vars() %}
    {% set connector = costvar.connector() %}
    {% for name, matters in {
        'method': 'paper' == var('method'),
        'connector': connector == 'demo' or var('connector') in ('sparcs', 'mimic', 'tuva', 'omop'),
        'input_dir': connector == 'demo',
        'input_schema': connector in ('warehouse', 'tuva', 'omop'),
        'input_database': connector in ('warehouse', 'tuva', 'omop'),
    }.items() if matters and var(name, none) != costvar.own_var(name) %}
        {% do costvar.stop('Your project has a global var named ' ~ name ~ ', and so has costvar. Give costvar its own '
            ~ 'value, even if that is null, under `vars: {costvar: ...}` in dbt_project.yml.') %}
    {% endfor %}
{% endmacro %}
