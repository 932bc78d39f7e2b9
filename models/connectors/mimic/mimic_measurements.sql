-- One row per laboratory result, timed by when it was known. Those with no admission are linked by patient and time.
{{ config(enabled=connector() == 'mimic') }}
with labs as ({{ read_source('mimic', 'labevents') }}),

items as ({{ read_source('mimic', 'd_labitems') }})

select
    labs.hadm_id as encounter_id,
    labs.subject_id as patient_id,
    labs.itemid as code,
    concat_ws(', ', items.label, items.fluid) as description,
    coalesce(labs.storetime, labs.charttime) as measured_at,
    coalesce(labs.valuenum, labs.value) as value,
    labs.valueuom as unit
from labs
left join items on labs.itemid = items.itemid
