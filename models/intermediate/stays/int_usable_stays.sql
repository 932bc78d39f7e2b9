-- One row per usable stay. Everything that fits or compares starts here.
with encounters as (select * from {{ ref('stg_encounters') }}),

candidates as (select * from {{ ref('int_stay_dates') }}),

judged as (
    select * from {{ ref('int_stays_with_cost_and_drg') }}
    where reason is null
),

months as (
    select discharge_months.*
    from {{ ref('int_discharge_months') }} as discharge_months
    cross join {{ ref('stg_provenance') }} as provenance
    where provenance.has_calendar
),

nobodies as (select * from {{ ref('int_placeholder_providers') }}),

keyed as (
    select
        candidates.*,
        case when nobody.patient_id is null then candidates.patient_id end as person_id
    from candidates
    left join {{ ref('int_placeholder_patients') }} as nobody on candidates.patient_id = nobody.patient_id
),

hashed as (
    select
        *,
        {{ id_key('stay_key') }} as encounter_key,
        {{ id_key('coalesce(person_id, stay_key)') }} as patient_key
    from keyed
)

select
    -- Neither the order nor the hash depends on whether an export kept its leading zeros.
    cast(row_number() over (order by length(stay.encounter_key), stay.encounter_key, stay.stay_key) as int) as stay_id,
    stay.stay_key as encounter_id,
    stay.person_id as patient_id,
    {{ hash_number('stay.patient_key') }} as patient_hash,
    stay.arrived_at,
    stay.admitted_at,
    stay.discharged_at,
    stay.discharged_at_is_day,
    encounters.utc_offset,
    stay.stay_hours / 24 as length_of_stay,
    case
        when stay.discharged_at_is_day and stay.admitted_at is not null then stay.stay_hours
        else {{ hours_between('stay.admitted_at', 'stay.discharged_at') }}
    end as stay_hours,
    encounters.age,
    encounters.sex,
    encounters.race,
    encounters.ethnicity,
    encounters.payer,
    encounters.admission_type,
    encounters.admission_source,
    stay.discharge_disposition,
    case when stay.discharge_disposition is not null then coalesce(stay.disposition_group, 'other') end
        as disposition_group,
    coalesce(stay.disposition_group in ('died', 'hospice', 'transfer', 'against_advice'), false) as is_cut_short,
    encounters.facility_id,
    case when no_attending.provider_id is null then encounters.provider_id end as provider_id,
    case when no_operator.provider_id is null then encounters.operating_provider_id end as operating_provider_id,
    encounters.service_line,
    judged.direct_cost,
    judged.variable_cost,
    coalesce(months.price_factor, 1e0) as price_factor,
    months.discharge_month,
    coalesce(months.is_complete, true) as in_complete_month,
    readmissions.is_readmitted
from hashed as stay
inner join judged on stay.stay_key = judged.stay_key
inner join encounters on stay.stay_key = encounters.encounter_id
left join months on cast(date_trunc('month', stay.discharged_at) as date) = months.discharge_month
left join {{ ref('int_readmissions') }} as readmissions on stay.stay_key = readmissions.stay_key
left join nobodies as no_attending on encounters.provider_id = no_attending.provider_id
left join nobodies as no_operator on encounters.operating_provider_id = no_operator.provider_id
