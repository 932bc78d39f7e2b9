-- One row per coded diagnosis. They are coded at discharge, with no flag, so only the principal one is a feature.
{{ config(enabled=connector() == 'mimic') }}
with diagnoses as ({{ read_source('mimic', 'diagnoses_icd') }}),

titles as ({{ read_source('mimic', 'd_icd_diagnoses') }})

select
    diagnoses.hadm_id as encounter_id,
    -- Some codes mean one thing in ICD-9 and another in ICD-10.
    trim(icd_code) || case when icd_version = '9' then ' (ICD-9)' else '' end as code,
    titles.long_title as description,
    diagnoses.seq_num = '1' as is_principal
from diagnoses
left join titles using (icd_code, icd_version)
