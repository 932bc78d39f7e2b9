-- One row per discharge. Severity, risk of mortality and charges are known only at discharge, so none is an x_ fact.
-- Nor is the hospital's county or area: as the patient's state, it would explain away the hospital's own costs.
{{ config(enabled=connector() == 'sparcs') }}
select
    encounter_id,
    length_of_stay,
    case when gender <> 'U' then gender end as sex,
    race,
    ethnicity,
    payment_typology_1 as payer,
    type_of_admission as admission_type,
    patient_disposition as discharge_disposition,
    coalesce({{ as_numeral('permanent_facility_id') }}, facility_name) as facility_id,
    {{ as_numeral('attending_provider_license_number') }} as provider_id,
    {{ as_numeral('operating_provider_license_number') }} as operating_provider_id,
    age_group as x_age_group,
    emergency_department_indicator as x_through_emergency,
    nullif(try_cast(birth_weight as double), 0) as x_birth_weight,
    -- The only date there is. It lets the models absorb the drift of prices between years' files.
    discharge_year as x_year
from {{ ref('sparcs_discharges') }}
