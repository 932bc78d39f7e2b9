-- One row per followed finding and exposed stay. It holds patient data.
with exposed as (
    select
        stays.*,
        exposures.finding_id,
        exposures.first_hours,
        exposures.quantity,
        exposures.item_cost,
        followed.practice_id,
        coalesce(followed.practice_id, followed.finding_id) as subject,
        -- A typical case is fair to judge by: recent, uneventful, and as costly as the finding says.
        not stays.is_cut_short and not coalesce(stays.has_complication, false) as is_plain,
        round(abs((stays.direct_cost - stays.expected_cost) * stays.price_factor - coalesce(followed.excess, 0)), 2)
            as distance,
        round(coalesce(owners.ratio - 1, 0), 6) as keenness
    from {{ ref('int_followed_exposures') }} as exposures
    inner join {{ ref('int_followed_findings') }} as followed on exposures.finding_id = followed.finding_id
    inner join {{ ref('int_stay_outcomes') }} as stays on exposures.stay_id = stays.stay_id
    left join {{ ref('int_entity_savings') }} as owners
        on
            exposures.finding_id = owners.finding_id and followed.attributed_level = owners.level
            and owners.entity_id = case when owners.level = 'facility' then stays.facility_id else stays.provider_id end
    where exposures.is_exposed
),

turns as (
    select
        *,
        row_number() over (
            partition by subject, provider_id order by is_plain desc, in_latest_year desc, distance asc, stay_id asc
        ) as turn
    from exposed
),

ordered as (
    select
        *,
        -- The high users each get a turn before any gets a second.
        row_number() over (
            partition by subject
            order by is_plain desc, keenness > 0 desc, turn asc, keenness desc, distance asc, stay_id asc
        ) as read_order
    from turns
),

cases as (
    select
        ordered.finding_id,
        ordered.practice_id,
        stays.encounter_id,
        ordered.read_order <= 5 as read_first,
        cast(ordered.read_order as int) as read_order,
        ordered.drg_family,
        ordered.drg_code,
        ordered.facility_id,
        ordered.provider_id,
        stays.admitted_at,
        stays.discharged_at,
        ordered.first_hours as first_order_hours,
        cast(ordered.quantity as double) as quantity,
        cast(ordered.item_cost as double) as item_cost,
        coalesce(diagnoses.description, diagnoses.code) as principal_diagnosis,
        coalesce(procedures.description, procedures.code) as principal_procedure,
        cast(ordered.direct_cost as double) as direct_cost,
        ordered.expected_cost,
        ordered.days as length_of_stay,
        ordered.expected_days,
        stays.discharge_disposition,
        ordered.has_complication,
        ordered.has_readmission as is_readmitted,
        ordered.is_cut_short,
        ordered.in_latest_year
    from ordered
    inner join {{ ref('int_usable_stays') }} as stays on ordered.stay_id = stays.stay_id
    left join {{ ref('int_codes') }} as diagnoses on ordered.diagnosis_id = diagnoses.code_id
    left join {{ ref('int_codes') }} as procedures on ordered.principal_procedure_id = procedures.code_id
)

{{ labelled('cases') }}
