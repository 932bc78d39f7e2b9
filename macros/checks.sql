{# A quality model's last line. `found` has these columns in this order, under any names: `detail` is the cause, and
   a row with a `stop_order` stops the build. #}
{% macro as_checks(found) -%}
{%- set columns = {
    'check_name': 'string', 'table_name': 'string', 'column_name': 'string', 'row_count': 'bigint',
    'direct_cost': 'decimal(18, 4)', 'detail': 'string', 'action': 'string', 'stop_order': 'int',
} -%}
select
    {%- for name, type in columns.items() %}
    cast({{ name }} as {{ type }}) as {{ name }}{{ ',' if not loop.last }}
    {%- endfor %}
from {{ found }} as checks ({{ columns | join(', ') }})
where coalesce(row_count, 1) > 0
{%- endmacro %}


{# A post-hook: fails the model with the first of its rows that stops the build. #}
{% macro stop_on_checks() %}
    {% set query %}
        select concat_ws(' ', detail, action) from {{ this }}
        where stop_order is not null order by stop_order, row_count desc nulls last, detail limit 1
    {% endset %}
    {% for row in (run_query(query) if execute else []) %}
        {% do costvar.stop(row[0]) %}
    {% endfor %}
{% endmacro %}


{# Fails with a sentence and no traceback. The command line reads it from the log, free of dbt's framing. #}
{% macro stop(sentence) %}
    {% do log('costvar stopped: ' ~ sentence) %}
    {% do exceptions.raise_compiler_error(sentence) %}
{% endmacro %}
