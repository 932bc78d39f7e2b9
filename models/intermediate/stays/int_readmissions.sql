-- One row per inpatient stay of a known patient: whether an unplanned readmission followed within 30 days, as CMS
-- counts them. Null if that cannot be told. A readmission counts even if that stay is not usable itself.
{{ config(materialized='view') }}
{% set history = 'partition by patient_id order by admitted_at, discharged_at nulls last, stay_key' %}

with planned_care as (select * from {{ ref('planned_care') }}),

planned_codes as (
    select codes.code_id
    from {{ ref('stg_codes') }} as codes
    inner join planned_care
        on left(upper(replace(codes.own_code, '.', '')), length(planned_care.code)) = planned_care.code
    where codes.domain = 'diagnosis' and planned_care.code_system like 'ICD%'
),

planned as (
    select drgs.stay_key
    from {{ ref('int_final_drgs') }} as drgs
    inner join planned_care on drgs.drg_system = planned_care.code_system and drgs.drg_code = planned_care.code
    union distinct
    select encounter_stays.stay_key
    from {{ ref('stg_events') }} as events
    inner join {{ ref('int_encounters_by_stay') }} as encounter_stays
        on events.encounter_id = encounter_stays.encounter_id
    where
        events.domain = 'diagnosis' and events.is_principal
        and events.code_id in (select planned_codes.code_id from planned_codes)
),

inpatients as (
    select * from {{ ref('int_stay_dates') }}
    where is_inpatient and admitted_at is not null
),

stays as (
    select
        inpatients.*,
        planned.stay_key is not null or coalesce(encounters.admission_group = 'planned', false)
        or coalesce({{ regex_matches('encounters.patient_class', '(?i)rehab|hospice|swing') }}, false) as is_planned
    from inpatients
    inner join {{ ref('stg_encounters') }} as encounters on inpatients.stay_key = encounters.encounter_id
    left join planned on inpatients.stay_key = planned.stay_key
    left join {{ ref('int_placeholder_patients') }} as nobody on inpatients.patient_id = nobody.patient_id
    where inpatients.patient_id is not null and nobody.patient_id is null
),

sequenced as (
    select
        *,
        lag(discharged_at) over ({{ history }}) as left_at,
        lag(discharged_at_is_day) over ({{ history }}) or admitted_at_is_day as is_by_day,
        lag(disposition_group) over ({{ history }}) in ('facility', 'hospice', 'transfer') as left_for_a_bed
    from stays
),

-- A patient who moves to another unit is discharged and admitted again without going home.
moves as (
    select
        *,
        coalesce(case
            when is_by_day
                then {{ days_between('left_at', 'admitted_at') }} < case when left_for_a_bed then 1 else 0 end
            else {{ hours_between('left_at', 'admitted_at') }} <= case when left_for_a_bed then 6 else 1 end
        end, false) as is_move
    from sequenced
),

followed as (
    select
        *,
        min(case when not is_planned and not is_move then admitted_at end) over (
            partition by patient_id order by admitted_at desc, discharged_at desc nulls first, stay_key desc
            rows between unbounded preceding and 1 preceding
        ) as next_unplanned_at
    from moves
),

extract as (select max(admitted_at) as ends_at from inpatients)

select
    followed.stay_key,
    case
        -- The hospital did not finish these patients' care.
        when followed.disposition_group in ('died', 'transfer', 'against_advice') then null
        when {{ days_between('followed.discharged_at', 'extract.ends_at') }} >= 30
            then coalesce({{ days_between('followed.discharged_at', 'followed.next_unplanned_at') }} <= 30, false)
    end as is_readmitted
from followed
cross join extract
