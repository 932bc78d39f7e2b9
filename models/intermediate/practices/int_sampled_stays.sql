-- One row per stay that estimates rest on, at the latest prices. Past what one task holds they are a sample, of which
-- half is shared equally between families, so that the small ones keep all their stays.
{% set most_stays, most_exposures = 200000, 12000000 %}

with stays as (
    select
        *,
        count(*) over (partition by drg_family) as family_stays,
        row_number() over (partition by drg_family order by patient_hash, stay_id) as place
    from {{ ref('int_stay_outcomes') }}
    where in_complete_month
),

exposures as (
    select count(*) as exposures from {{ ref('int_stay_codes') }}
    where is_exposure
),

sizes as (
    select
        count(*) as stays,
        count(distinct stays.drg_family) as families,
        least({{ most_stays }}, 1e0 * {{ most_exposures }} * count(*) / (1 + min(exposures.exposures))) as most
    from stays
    cross join exposures
),

sampled as (
    select
        stays.*,
        items.item_id as principal_item_id
    from stays
    left join {{ ref('int_items') }} as items on stays.principal_procedure_id = items.code_id
    cross join sizes
    where
        sizes.stays <= sizes.most
        or stays.place <= sizes.most * (1e0 / sizes.families + 1e0 * stays.family_stays / sizes.stays) / 2
)

select
    drg_family,
    stay_id,
    facility_id,
    service_line,
    provider_id,
    provider_gap,
    is_chosen_by_outcome,
    diagnosis_id,
    procedure_id,
    principal_item_id,
    age,
    admission_type,
    month_number,
    price_factor,
    cast(direct_cost as double) * price_factor as cost,
    cast(variable_cost as double) * price_factor as variable_cost,
    expected_cost * price_factor as expected_cost,
    days,
    expected_days,
    late_diagnoses,
    has_complication,
    has_death,
    has_facility_discharge,
    has_readmission,
    is_cut_short,
    -- How many of the latest year's stays this one stands for.
    case when in_latest_year then 1e0 * family_stays / count(*) over (partition by drg_family) else 0 end as weight
from sampled
