-- One row per stay and code, and one per domain and reason for the events left out. The only scan of all events,
-- and the only definition of the window: from arrival through window_hours after admission.
{% set next_arrival = 'lead(arrived_at) over (partition by patient_id order by arrived_at nulls first, stay_id)' %}

with events as (select * from {{ ref('stg_events') }}),

stays as (
    select
        stay_id,
        encounter_id,
        patient_id,
        admitted_at,
        utc_offset,
        {{ hours_between('admitted_at', 'arrived_at') }} as opens,
        {{ hours_between('admitted_at', 'discharged_at') }}
        + case when discharged_at_is_day then {{ last_hour_of_day() }} else 0 end as closes,
        {{ hours_between('admitted_at', next_arrival) }} as next_opens
    from {{ ref('int_usable_stays') }}
),

encounters as (
    select
        encounter_stays.encounter_id,
        stays.stay_id
    from {{ ref('int_encounters_by_stay') }} as encounter_stays
    inner join stays on encounter_stays.stay_key = stays.encounter_id
),

-- An event with no encounter belongs to its patient's latest stay to have begun.
linked as (
    select
        events.*,
        coalesce(encounters.stay_id, by_patient.stay_id) as stay_id
    from events
    left join encounters on events.encounter_id = encounters.encounter_id
    left join stays as by_patient
        on
            events.patient_id = by_patient.patient_id
            and {{ event_ends('events', 'by_patient') }} >= by_patient.opens
            and {{ event_ends('events', 'by_patient') }} < coalesce(by_patient.next_opens, 1e9)
),

-- A date with no time may be any moment of its day.
timed as (
    select
        linked.*,
        stays.opens,
        stays.closes,
        {{ event_hours('linked', 'stays') }} as starts,
        {{ event_ends('linked', 'stays') }} as ends
    from linked
    left join stays on linked.stay_id = stays.stay_id
),

judged as (
    select
        *,
        case
            when code_id is null then 'no_code'
            when is_cancelled then 'cancelled'
            when encounter_id is null and patient_id is null then 'no_encounter'
            when encounter_id is null and (stay_id is null or starts > closes) then 'between_stays'
            when stay_id is null then 'no_usable_stay'
            -- Coders date a diagnosis after the stay that it is about.
            when domain = 'diagnosis' and encounter_id is not null then null
            when ends < opens then 'before_arrival'
            when starts > closes then 'after_discharge'
            when domain = 'measurement' and starts is null then 'no_time'
        end as left_out,
        ends <= {{ setting('window_hours') }} and starts <= coalesce(closes, starts) as is_in_window,
        -- A diagnosis that bears the admission's own time, or only its day, was probably dated by copying.
        starts in (0, opens)
        or starts > -24 and starts < 0 and occurred_at = {{ midnight_before('occurred_at') }} as has_copied_date
    from timed
),

flagged as (
    select
        *,
        left_out is null and coalesce(case
            when domain <> 'diagnosis' then is_in_window
            else coalesce(is_present_on_admission, is_principal or is_in_window and not has_copied_date)
        end, false) as is_early,
        case when domain = 'measurement' and is_early then value end as early_value
    from judged
)

select
    case when left_out is null then stay_id end as stay_id,
    case when left_out is null then code_id end as code_id,
    domain,
    left_out,
    count(*) as events,
    count(*) - count(starts) as untimed_events,
    min(case when is_day then ceil(starts / 24) * 24 else starts end) as first_hours,
    cast(sum(case when domain <> 'measurement' then value end) as double) as quantity,
    -- Whoever placed the first order. The time in front breaks ties alike on every engine.
    substr(min(case
        when ordered_by <> '' then cast(cast(floor(coalesce(starts, 0) * 60 + 5e9) as bigint) as string) || ordered_by
    end), 11) as ordered_by,
    max(is_principal) as is_principal,
    min(is_present_on_admission) as always_on_admission,
    max(is_present_on_admission) as ever_on_admission,
    cast(count(case when is_early then 1 end) as int) as early_events,
    cast(sum(early_value) as double) / nullif(count(early_value), 0)
        as early_mean,
    cast(min(early_value) as double) as early_min,
    cast(max(early_value) as double) as early_max
from flagged
group by 1, 2, 3, 4
