-- One row per stay of any class, usable or not: when it began and ended, over all of its encounters.
with encounters as (select * from {{ ref('stg_encounters') }}),

encounter_stays as (select * from {{ ref('int_encounters_by_stay') }}),

members as (
    select
        encounter_stays.stay_key,
        encounters.*,
        own.disposition_group = 'still_in' as follows_interim_bill
    from encounters
    inner join encounter_stays on encounters.encounter_id = encounter_stays.encounter_id
    inner join encounters as own on encounter_stays.stay_key = own.encounter_id
    where encounter_stays.stay_key <> encounter_stays.encounter_id
),

arrivals as (
    select
        stay_key,
        min(least(arrived_at, admitted_at)) as arrived_at
    from members
    group by stay_key
),

-- A later inpatient encounter on the account prolongs the stay; a later visit does not.
endings as (
    select *
    from members
    where class_group = 'inpatient' or class_group is null and follows_interim_bill
    qualify row_number() over (partition by stay_key order by discharged_at desc nulls first, encounter_id asc) = 1
),

extract as (select count(discharged_at) > 0 as has_discharges from encounters),

joined as (
    select
        encounters.encounter_id as stay_key,
        encounters.patient_id,
        coalesce(encounters.class_group <> 'outpatient', true) as is_inpatient,
        encounters.is_conflicting,
        encounters.has_unreadable_date,
        encounters.length_of_stay,
        extract.has_discharges,
        encounters.admitted_at,
        encounters.admitted_at_is_day,
        {% for column in ['discharged_at', 'discharged_at_is_day', 'discharge_disposition', 'disposition_group'] %}
        case
            when endings.stay_key is null or endings.discharged_at <= encounters.discharged_at
                then encounters.{{ column }}
            else endings.{{ column }}
        end as {{ column }},
        {% endfor %}
        least(encounters.arrived_at, encounters.admitted_at, arrivals.arrived_at) as arrived_at
    from encounters
    inner join encounter_stays on encounters.encounter_id = encounter_stays.encounter_id
    left join arrivals on encounters.encounter_id = arrivals.stay_key
    left join endings on encounters.encounter_id = endings.stay_key
    cross join extract
    where encounter_stays.stay_key = encounter_stays.encounter_id
)

select
    stay_key,
    patient_id,
    is_inpatient,
    is_conflicting,
    has_unreadable_date,
    has_discharges and discharged_at is null or coalesce(disposition_group = 'still_in', false) as is_open,
    arrived_at,
    admitted_at,
    admitted_at_is_day,
    -- An extract with no discharge times at all may give the day by its lengths of stay.
    case
        when has_discharges then discharged_at
        else {{ midnight_before(add_seconds('admitted_at', 'length_of_stay * 86400')) }}
    end as discharged_at,
    discharged_at_is_day or not has_discharges as discharged_at_is_day,
    case
        when admitted_at is null or discharged_at is null then length_of_stay * 24
        when admitted_at_is_day or discharged_at_is_day then {{ days_between('admitted_at', 'discharged_at') }} * 24
        else {{ hours_between('admitted_at', 'discharged_at') }}
    end as stay_hours,
    discharge_disposition,
    disposition_group
from joined
