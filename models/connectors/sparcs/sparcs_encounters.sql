-- One row per discharge. Severity, risk of mortality and charges are known only at discharge, so none is an x_ fact.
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
    coalesce({{ clean_text('permanent_facility_id') }}, facility_name) as facility_id,
    attending_provider_license_number as provider_id,
    operating_provider_license_number as operating_provider_id,
    age_group as x_age_group,
    hospital_service_area as x_service_area,
    hospital_county as x_county,
    emergency_department_indicator as x_through_emergency,
    nullif(try_cast(birth_weight as double), 0) as x_birth_weight,
    -- The only date there is. It lets the models absorb the drift of prices between years' files.
    discharge_year as x_year
from {{ ref('sparcs_discharges') }}
