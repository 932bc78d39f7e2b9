-- One row per stay of a complete month, with only those facts that stay as they are when months are added.
{{ config(materialized='view') }}

select
    stays.stay_id,
    stays.month_number - 1 as month,
    cast(usable.discharged_at as date) as discharged_on,
    stays.drg_system,
    stays.drg_family,
    concat_ws('|', stays.drg_family, diagnoses.code, procedures.code) as like_patients,
    concat_ws('|', stays.drg_family, stays.drg_code, drgs.severity) as tier,
    coalesce(stays.facility_id, 'unknown') as facility,
    coalesce(stays.service_line, 'unknown') as service,
    coalesce(stays.provider_id, 'unknown') as provider,
    stays.age,
    {{ meaning('admission_type', 'stays.admission_type') }} = 'planned' as is_planned,
    stays.days,
    stays.is_cut_short,
    stays.has_death as death,
    stays.has_complication as complication,
    stays.has_readmission as readmission
from {{ ref('int_stay_outcomes') }} as stays
inner join {{ ref('int_usable_stays') }} as usable on stays.stay_id = usable.stay_id
inner join {{ ref('int_stay_drgs') }} as drgs on stays.stay_id = drgs.stay_id and drgs.is_primary_system
left join {{ ref('int_codes') }} as diagnoses on stays.diagnosis_id = diagnoses.code_id
left join {{ ref('int_codes') }} as procedures on stays.procedure_id = procedures.code_id
where stays.in_complete_month and stays.month_number is not null
