-- One row per row of the panel input, typed. A view, since it may hold tens of millions: the panel models clean
-- its labels on their distinct values.
{{ config(materialized='view') }}

with input as (select * from {{ ref('input_panel') }})

select
    coalesce(panel_id, 'panel') as panel_id,
    group_id,
    trim(entity_id) as entity_id,
    trim(period) as period,
    trim(variable) as variable,
    role,
    value
from input
