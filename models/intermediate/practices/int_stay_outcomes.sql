-- One row per stay with a DRG in the primary system, so that no money is counted in two systems.
{% set most_by_habit = 0.35 %}

with stays as (select * from {{ ref('int_usable_stays') }}),

coded as (
    select
        stay_id,
        min(code_id) filter (where is_principal and domain = 'diagnosis') as diagnosis_id,
        min(code_id) filter (where is_principal and domain = 'procedure') as principal_procedure_id,
        count(*) filter (where is_complication) as complications,
        count(*) filter (where domain = 'diagnosis' and early_events = 0) as late_diagnoses
    from {{ ref('int_stay_codes') }}
    where is_exposure and domain in ('diagnosis', 'procedure')
    group by stay_id
),

hospital as (select max(complications) > 0 as flags_complications from coded),

calendar as (
    select max(12 * year(discharge_month) + month(discharge_month)) as latest_month
    from stays
    where in_complete_month
),

joined as (
    select
        stays.*,
        coalesce(stays.operating_provider_id, stays.provider_id) as owner_id,
        ln(cast(stays.direct_cost as double) / greatest(expected.expected_cost, 1e-4)) as cost_gap,
        drgs.drg_system,
        drgs.drg_family,
        drgs.drg_code,
        drgs.drg_name,
        expected.expected_cost,
        expected.expected_days,
        coded.diagnosis_id,
        coded.late_diagnoses,
        coded.principal_procedure_id,
        case when hospital.flags_complications then coded.complications end as complications,
        12 * year(stays.discharge_month) + month(stays.discharge_month) as month_number
    from stays
    inner join {{ ref('int_stay_drgs') }} as drgs on stays.stay_id = drgs.stay_id and drgs.is_primary_system
    inner join {{ ref('int_expected_costs') }} as expected on stays.stay_id = expected.stay_id
    left join coded on stays.stay_id = coded.stay_id
    cross join hospital
),

families as (
    select
        drg_family,
        2 * count(principal_procedure_id) > count(*) as is_surgical
    from joined
    group by drg_family
),

colleagues as (
    select
        owner_id,
        cost_gap - median(cost_gap) over (partition by drg_family, facility_id) as gap
    from joined
),

-- No habit makes whole stays this much dearer or cheaper than colleagues' like stays. A provider whose stays clearly
-- are, as an intensivist's are, was chosen by how they turned out.
owners as (
    select
        owner_id,
        abs({{ exact_mean('gap') }})
        - 1.96 * sqrt((select {{ exact_mean('everyone.gap * everyone.gap') }} from colleagues as everyone) / count(*))
            as clear_gap
    from colleagues
    group by owner_id
)

select
    joined.stay_id,
    joined.drg_system,
    joined.drg_family,
    joined.drg_code,
    joined.drg_name,
    joined.patient_hash,
    joined.facility_id,
    joined.service_line,
    joined.owner_id as provider_id,
    owners.clear_gap as provider_gap,
    coalesce(owners.clear_gap > {{ most_by_habit }}, false) as is_chosen_by_outcome,
    joined.operating_provider_id is not null as is_by_operator,
    joined.diagnosis_id,
    joined.principal_procedure_id,
    -- Outside surgery a principal procedure is part of the care, not of the patient's problem.
    case when families.is_surgical then joined.principal_procedure_id end as procedure_id,
    joined.age,
    joined.admission_type,
    joined.direct_cost,
    joined.variable_cost,
    joined.expected_cost,
    joined.price_factor,
    joined.length_of_stay as days,
    joined.expected_days,
    joined.late_diagnoses,
    joined.complications > 0 as has_complication,
    joined.disposition_group = 'died' as has_death,
    joined.disposition_group = 'facility' as has_facility_discharge,
    joined.is_readmitted as has_readmission,
    joined.is_cut_short,
    joined.discharge_month,
    joined.month_number,
    joined.in_complete_month,
    joined.in_complete_month and (
        calendar.latest_month is null or coalesce(joined.month_number > calendar.latest_month - 12, false)
    ) as in_latest_year
from joined
inner join families on joined.drg_family = families.drg_family
left join owners on joined.owner_id = owners.owner_id
cross join calendar
