-- One row per cell that has a value, in the panel input and in the hospital's own panels.
{{ config(materialized='view') }}

select
    panel_id,
    group_id,
    entity_id,
    period,
    variable,
    role,
    value
from {{ ref('stg_panel') }}
where value is not null
{% for role in ('feature', 'outcome') %}
union all
select
    panel_id,
    null as group_id,
    entity_id,
    period,
    variable,
    '{{ role }}' as role,
    value
from {{ ref('int_panel_' ~ role ~ '_cells') }}
{% endfor %}
