-- One row per admission. MIMIC has no costs, so bed-days stand in for them, and every output says so.
{{ config(enabled=connector() == 'mimic') }}
select
    encounter_id,
    {{ hours_between(wall_clock('admitted_at'), wall_clock('discharged_at')) }} / 24 as direct_cost
from {{ ref('mimic_encounters') }}
