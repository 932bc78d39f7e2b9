{# For the profile: a column's distinct values and their counts. #}
{% macro sample_values(column, source) -%}
    {%- set name = costvar.quoted_name(column.source_column) -%}
    {%- set text = costvar.as_text(name, column.stored_as) -%}
    {%- set select = "union all select " ~ column.entry ~ ", '" ~ column.kind ~ "', " -%}
    {%- if column.kind == 'time' and column.stored_as == 'instant' and costvar.is_local_zone(column.time_zone) -%}
        {{ select }} '2000-01-01 01:00+01:00', count({{ name }}) from {{ source }}
    {%- elif column.kind == 'time' and column.stored_as in ('timestamp', 'date', 'instant') -%}
        {%- set clock, zone = (costvar.utc_clock(name), ':00Z') if column.stored_as == 'instant' else (name, '') -%}
        {%- set is_midnight = clock ~ ' = ' ~ costvar.midnight_before(clock) -%}
        {{ select }} case when {{ is_midnight }} then '2000-01-01 00:00{{ zone }}' else '2000-01-01 01:00{{ zone }}' end, count(*)
        from {{ source }} where {{ name }} is not null group by {{ is_midnight }}
    {%- elif column.kind == 'time' -%}
        {#- Nearly every time is distinct, so one stands for each day and shape. -#}
        {{ select }} min({{ text }}), count(*) from {{ source }}
        group by substr({{ text }}, 1, 10), length({{ text }}), {{ costvar.regex_matches(text, '[ T](0?0:00|12:00(:00)? ?[aA])') }}
    {%- elif column.kind == 'fact' and column.stored_as != 'text' -%}
        {{ select }} '0', count({{ name }}) from {{ source }}
    {%- elif column.kind in ('number', 'money', 'result', 'fact') and column.stored_as not in ('integer', 'double', 'float', 'decimal', 'boolean') -%}
        {{ select }} {{ text }}, count(*) from {{ source }} group by {{ text }}
    {%- elif column.kind != 'file' and column.table_name in ('encounters', 'costs') -%}
        {#- Only whether it is blank: a template's column is often left so. -#}
        {{ select }} '0', count(nullif({{ text }}, '')) from {{ source }}
    {%- endif -%}
{%- endmacro %}
