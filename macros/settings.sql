{# What each var may hold. The defaults are in dbt_project.yml. #}
{% macro setting_rules() %}
    {{ return({
        'input_dir': {'type': 'string', 'optional': true},
        'connector': {'type': 'string'},
        'input_schema': {'type': 'string', 'optional': true},
        'input_database': {'type': 'string', 'optional': true},
        'table_names': {'type': 'mapping', 'optional': true},
        'column_names': {'type': 'mapping', 'optional': true},
        'input_terms': {'type': 'mapping', 'optional': true},
        'default_drg_system': {'type': 'string', 'optional': true},
        'date_order': {'type': 'string', 'choices': ['mdy', 'dmy'], 'optional': true},
        'decimal_mark': {'type': 'string', 'choices': ['point', 'comma'], 'optional': true},
        'time_zone': {'type': 'string', 'optional': true},
        'max_excluded_share': {'type': 'double', 'least': 0, 'most': 1},
        'ledger_total': {'type': 'double', 'least': 0, 'most': 10 ** 14, 'optional': true},
        'method': {'type': 'string', 'choices': ['crossfit', 'paper']},
        'coverage': {'type': 'double'},
        'window_hours': {'type': 'double', 'least': 0},
        'period_start': {'type': 'date', 'optional': true},
        'period_end': {'type': 'date', 'optional': true},
        'top_features': {'type': 'int', 'least': 1, 'most': 2000},
        'min_drg_stays': {'type': 'int', 'least': 1},
        'primary_drg_system': {'type': 'string', 'optional': true},
        'panel_method': {'type': 'string', 'choices': ['scan', 'gamet']},
        'max_lag': {'type': 'int', 'least': 0, 'most': 120},
        'output_dir': {'type': 'string'},
        'provider_names': {'type': 'boolean'},
        'seed': {'type': 'int', 'least': 0},
    }) }}
{% endmacro %}


{# A var's value, checked. A bad one stops dbt while it parses, before anything is built. #}
{% macro setting(name) %}
    {% set rule = costvar.setting_rules()[name] %}
    {% set value = costvar.own_var(name) %}
    {% if value is none and name == 'min_drg_stays' %}
        {{ return(400 if costvar.own_var('method') == 'paper' else 50) }}
    {% elif value is none and rule.get('optional') %}
        {{ return(none) }}
    {% endif %}

    {% set text = value | string | trim %}
    {% set number = text | float(none) %}
    {% if 'choices' in rule %}
        {% set wanted, ok, result = 'one of ' ~ rule.choices | join(', '), value in rule.choices, value %}
    {% elif name == 'coverage' %}
        {% set wanted = 'a share between 0 and 1, such as 0.5' %}
        {% set ok, result = number is not none and 0 < number < 1, number %}
    {% elif rule.type in ('int', 'double') %}
        {% set most, whole = rule.get('most', 2147483647), rule.type == 'int' %}
        {% set wanted = ('a whole number' if whole else 'a number') ~ ' from ' ~ rule.least ~ ' to ' ~ most %}
        {% set ok = number is not none and rule.least <= number <= most and not (whole and number % 1) %}
        {% set result = number | int if ok and whole else number %}
    {% elif rule.type == 'date' %}
        {% set wanted, ok, result = 'a date such as 2024-12-31', costvar.is_iso_date(text), text %}
    {% elif rule.type == 'boolean' %}
        {% set wanted, ok, result = 'true or false', text | lower in ('true', 'false'), text | lower == 'true' %}
    {% elif rule.type == 'mapping' %}
        {% set wanted, ok, result = 'a mapping of names to values', value is mapping, value %}
    {% else %}
        {% set wanted, result = 'a piece of text', text %}
        {% set ok = text and (value is string or value is number) %}
    {% endif %}

    {% if not ok %}
        {% do costvar.stop('The var ' ~ name ~ ' must be ' ~ wanted ~ ", not '" ~ text ~ "'.") %}
    {% endif %}
    {{ return(result) }}
{% endmacro %}


{% macro is_iso_date(text) %}
    {% if not modules.re.fullmatch('[12]\\d{3}-(0[1-9]|1[0-2])-[0-3]\\d', text) %}
        {{ return(false) }}
    {% endif %}
    {% set first = modules.datetime.date(text[:4] | int, text[5:7] | int, 1) %}
    {{ return((first + modules.datetime.timedelta(days=text[8:] | int - 1)).month == first.month) }}
{% endmacro %}


{# A var as a typed SQL literal. #}
{% macro setting_sql(name) -%}
    {%- set value, type = costvar.setting(name), costvar.setting_rules()[name].type -%}
    {%- if type == 'mapping' -%}
        {%- set value, type = tojson(value or {}, sort_keys=true), 'string' -%}
    {%- endif -%}
    cast({{ 'null' if value is none else costvar.text_literal(value | string) }} as {{ type }})
{%- endmacro %}


{# What no single var's rule can see: another adapter, a misspelt name, and a period that ends before it starts. #}
{% macro check_settings() %}
    {% if target.type not in ('duckdb', 'spark', 'costvarspark') %}
        {% do costvar.stop('costvar runs on DuckDB and Spark, not on ' ~ target.type
            ~ '. Export the input tables as Parquet files and run `costvar build --input-dir DIR`.') %}
    {% endif %}
    {% set names = costvar.setting_rules() | list %}
    {% if target.profile_name == 'costvar' %}
        {% for name in invocation_args_dict.get('vars') or {} if name not in names + ['unit_tests'] %}
            {% do costvar.stop(
                "There is no var named '" ~ name ~ "': the vars are " ~ names | join(', ') ~ '.'
            ) %}
        {% endfor %}
    {% endif %}
    {% do costvar.check_host_vars() %}
    {% set start, end = costvar.setting('period_start'), costvar.setting('period_end') %}
    {% if start and end and start > end %}
        {% do costvar.stop('The var period_start (' ~ start ~ ') is after period_end (' ~ end ~ ').') %}
    {% endif %}
{% endmacro %}
