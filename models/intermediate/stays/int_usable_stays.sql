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

-- A readmission counts even if that stay is not usable itself.
admissions as (
    select
        candidates.stay_key,
        min(case when coalesce(encounters.admission_group, '') <> 'planned' then candidates.admitted_at end) over (
            partition by candidates.patient_id
            order by candidates.admitted_at desc, candidates.discharged_at desc nulls first, candidates.stay_key desc
            rows between unbounded preceding and 1 preceding
        ) as next_unplanned_at
    from candidates
    inner join encounters on candidates.stay_key = encounters.encounter_id
    where candidates.is_inpatient and candidates.patient_id is not null and candidates.admitted_at is not null
),

extract as (
    select max(admitted_at) as ends_at from candidates
    where is_inpatient
),

keyed as (
    select
        *,
        {{ id_key('stay_key') }} as encounter_key,
        {{ id_key('coalesce(patient_id, stay_key)') }} as patient_key
    from candidates
)

select
    -- Neither the order nor the hash depends on whether an export kept its leading zeros.
    cast(row_number() over (order by length(stay.encounter_key), stay.encounter_key, stay.stay_key) as int) as stay_id,
    stay.stay_key as encounter_id,
    stay.patient_id,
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
    encounters.provider_id,
    encounters.operating_provider_id,
    encounters.service_line,
    judged.direct_cost,
    judged.variable_cost,
    coalesce(months.price_factor, 1e0) as price_factor,
    months.discharge_month,
    coalesce(months.is_complete, true) as in_complete_month,
    case
        when admissions.stay_key is null or stay.disposition_group in ('died', 'transfer') then null
        when {{ days_between('stay.discharged_at', 'extract.ends_at') }} >= 30
            then coalesce({{ days_between('stay.discharged_at', 'admissions.next_unplanned_at') }} <= 30, false)
    end as is_readmitted
from keyed as stay
inner join judged on stay.stay_key = judged.stay_key
inner join encounters on stay.stay_key = encounters.encounter_id
left join months on cast(date_trunc('month', stay.discharged_at) as date) = months.discharge_month
left join admissions on stay.stay_key = admissions.stay_key
cross join extract
