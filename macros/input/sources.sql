{# For connectors that read a standard model, from files or from the schema input_schema. #}

{# The one row of <connector>_source. #}
{% macro source_request(connector) -%}
    {%- set relations = {} -%}
    {%- for name in costvar.declared_tables(connector) if costvar.setting('input_schema') -%}
        {%- do relations.update({name: source(connector, name)}) -%}
    {%- endfor -%}
    select {{ costvar.describe(relations, are_users=true) }} as relations, {{ costvar.request_columns(connector, 'source') }}
{%- endmacro %}


{# Rows of checks: what was found about the source's files and values. #}
{% macro source_notes(profile) -%}
    select check_name, table_name, column_name, row_count, null, detail, action, null
    from {{ profile }} where check_name is not null
    union all
    select
        'unreadable_values', table_name, column_name, unreadable, null,
        'Values in ' || label || ' are not ' || case when kind = 'time' then 'dates.' else 'numbers.' end, action, null
    from {{ profile }} where unreadable > 0
{%- endmacro %}


{# Ends a union of checks with those of the connector, if it has a model <connector>_checks. #}
{% macro connector_checks() -%}
    {%- set model = graph.nodes.get('model.costvar.' ~ costvar.connector() ~ '_checks') if execute -%}
    {{ 'union all select * from ' ~ model.relation_name if model }}
{%- endmacro %}


{# A time as text, of which midnight is only a date: these sources write it where they know no time of day. #}
{% macro day_or_time(time) -%}
    case when {{ time }} = {{ costvar.midnight_before(time) }} then cast(cast({{ time }} as date) as string) else cast({{ time }} as string) end
{%- endmacro %}


{# An amount for costs.direct_cost. As text it can say that it was unreadable, which excludes its stay. #}
{% macro amount_or_unreadable(amount, is_unreadable) -%}
    case when {{ is_unreadable }} then '#N/A' else cast(cast({{ amount }} as decimal(18, 4)) as string) end
{%- endmacro %}


{# OMOP's `records`, each with its row of `codes`. #}
{% macro omop_coded_records() -%}
from {{ ref('omop_records') }} as records
inner join {{ ref('omop_codes') }} as codes
    on {% for name in ['domain', 'concept_id', 'source_concept_id', 'source_value', 'unit_concept_id', 'unit_word'] -%}
        {{ ' and ' if not loop.first }}records.{{ name }} = codes.{{ name }}
    {%- endfor %}
{%- endmacro %}
