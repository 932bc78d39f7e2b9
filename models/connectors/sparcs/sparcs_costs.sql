-- One row per discharge: its total cost, which New York estimates from charges.
{{ config(enabled=connector() == 'sparcs') }}
select
    encounter_id,
    total_costs as direct_cost
from {{ ref('sparcs_discharges') }}
