-- One row per admission. MIMIC gives each patient's age in one year, and the service at each transfer.
{{ config(enabled=connector() == 'mimic', materialized='table') }}

with admissions as ({{ read_source('mimic', 'admissions') }}),

patients as ({{ read_source('mimic', 'patients') }}),

first_services as (
    select
        hadm_id,
        curr_service
    from ({{ read_source('mimic', 'services') }}) as services
    qualify row_number() over (partition by hadm_id order by transfertime, curr_service) = 1
)

select
    admissions.hadm_id as encounter_id,
    admissions.subject_id as patient_id,
    admissions.edregtime as arrived_at,
    admissions.admittime as admitted_at,
    admissions.dischtime as discharged_at,
    try_cast(patients.anchor_age as int) + year({{ wall_clock('admissions.admittime') }})
    - try_cast(patients.anchor_year as int) as age,
    patients.gender as sex,
    admissions.race,
    admissions.insurance as payer,
    admissions.admission_type,
    admissions.admission_location as admission_source,
    case when admissions.hospital_expire_flag = '1' then 'DIED' else admissions.discharge_location end
        as discharge_disposition,
    admissions.admit_provider_id as provider_id,
    first_services.curr_service as service_line,
    -- OBSERVATION ADMIT is observation that became an admission.
    case when admissions.admission_type like '% OBSERVATION' then 'observation' else 'inpatient' end as patient_class
from admissions
left join patients on admissions.subject_id = patients.subject_id
left join first_services on admissions.hadm_id = first_services.hadm_id
