-- One row per diagnosis on a claim or in condition. On a claim, 1 is an exempt code, and 0, X and Z are no flag.
{{ config(enabled=connector() == 'tuva') }}
select
    encounter_id,
    cast(null as string) as patient_id,
    code,
    cast(null as string) as description,
    case when flag = '1' then 'E' when upper(flag) not in ('0', 'X', 'Z') then flag end as present_on_admission,
    is_principal,
    cast(null as date) as recorded_at
from {{ ref('tuva_codes') }}
where domain = 'diagnosis'
union all
select
    visits.stay_id as encounter_id,
    input.person_id as patient_id,
    replace(coalesce(input.normalized_code, input.source_code), '.', '') as code,
    coalesce(input.normalized_description, input.source_description) as description,
    case when input.present_on_admit_code = '1' then 'E' else input.present_on_admit_code end as present_on_admission,
    false as is_principal,
    cast(input.recorded_date as date) as recorded_at
{{ join_tuva_visits('condition') }}
