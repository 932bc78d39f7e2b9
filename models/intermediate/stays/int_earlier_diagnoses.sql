-- One row per usable stay and diagnosis that its patient had from an encounter that had already ended.
-- A complication belongs to its own stay, and is not carried forward.
with diagnoses as (
    select *
    from {{ ref('stg_events') }}
    where domain = 'diagnosis' and code_id is not null and coalesce(is_present_on_admission, true)
),

encounters as (
    select
        encounter_stays.encounter_id,
        candidates.patient_id,
        {{ add_seconds('discharged_at', 'case when discharged_at_is_day then 86399 else 0 end') }} as ended_at
    from {{ ref('int_encounters_by_stay') }} as encounter_stays
    inner join {{ ref('int_stay_dates') }} as candidates on encounter_stays.stay_key = candidates.stay_key
    where not candidates.is_conflicting and candidates.stay_hours >= 0
),

first_known as (
    select
        coalesce(encounters.patient_id, diagnoses.patient_id) as patient_id,
        diagnoses.code_id,
        min(case
            when diagnoses.encounter_id is null
                then {{ add_seconds('diagnoses.occurred_at', 'case when diagnoses.is_day then 86399 else 0 end') }}
            else encounters.ended_at
        end) as known_at
    from diagnoses
    left join encounters on diagnoses.encounter_id = encounters.encounter_id
    group by 1, 2
)

select
    stays.stay_id,
    first_known.code_id + 1 as code_id
from {{ ref('int_usable_stays') }} as stays
inner join first_known on stays.patient_id = first_known.patient_id and stays.arrived_at > first_known.known_at
