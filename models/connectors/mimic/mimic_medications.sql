-- One row per prescription, timed by its order: the start that it gives is rounded, and may be days later.
{{ config(enabled=connector() == 'mimic') }}
with prescriptions as ({{ read_source('mimic', 'prescriptions') }}),

orders as ({{ read_source('mimic', 'poe') }})

select
    prescriptions.hadm_id as encounter_id,
    prescriptions.drug as code,
    coalesce(orders.ordertime, prescriptions.starttime) as ordered_at
from prescriptions
left join orders on prescriptions.poe_id = orders.poe_id
