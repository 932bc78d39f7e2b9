-- One row per stay that estimates rest on, at the latest prices. A family gives at most 20,000.
select
    drg_family,
    stay_id,
    facility_id,
    provider_id,
    diagnosis_id,
    procedure_id,
    principal_procedure_id,
    age,
    admission_type,
    month_number,
    price_factor,
    cast(direct_cost as double) * price_factor as cost,
    cast(variable_cost as double) * price_factor as variable_cost,
    expected_cost * price_factor as expected_cost,
    days,
    expected_days,
    stay_hours,
    complications,
    has_complication,
    has_death,
    has_facility_discharge,
    has_readmission,
    is_cut_short
from {{ ref('int_stay_outcomes') }}
where in_complete_month
qualify row_number() over (partition by drg_family order by patient_hash, stay_id) <= 20000
