-- One row per patient_id that stands for nobody, by its spelling or because its stays cannot be one person's.
-- Coming often proves nothing, and neither do a few slips in a long record.
{% set history = 'partition by stays.patient_id order by stays.admitted_at nulls last, stays.stay_key' %}

with encounters as (
    select
        *,
        case when upper(left(sex, 1)) in ('F', 'M', '1', '2') then upper(left(sex, 1)) end as sex_letter
    from {{ ref('stg_encounters') }}
),

stays as (
    select * from {{ ref('int_stay_dates') }}
    where patient_id is not null
),

patients as (
    select
        stays.patient_id,
        count(*) as stays,
        percentile_cont(0.5) within group (order by encounters.age) as usual_age,
        coalesce({{ days_between('min(stays.admitted_at)', 'max(stays.admitted_at)') }} / 365, 5) as years
    from stays
    inner join encounters on stays.stay_key = encounters.encounter_id
    where stays.is_inpatient
    group by stays.patient_id
    having count(*) >= 4
),

steps as (
    select
        stays.patient_id,
        stays.stay_hours,
        -- Ages may be in bands, or as on one day for all of a patient's stays.
        abs(encounters.age - patients.usual_age) > 10 + patients.years as has_other_age,
        encounters.sex_letter <> lag(encounters.sex_letter) over ({{ history }}) as has_other_sex,
        {{ hours_between('lag(stays.admitted_at) over (' ~ history ~ ')', 'stays.admitted_at') }} as hours_after_last,
        {{ hours_between('stays.admitted_at', 'lag(stays.discharged_at) over (' ~ history ~ ')') }} as hours_shared
    from stays
    inner join patients on stays.patient_id = patients.patient_id
    inner join encounters on stays.stay_key = encounters.encounter_id
    where stays.is_inpatient
),

contradictions as (
    select
        patient_id,
        count(*) as stays,
        -- One slip in sex is two changes. A visit during a stay, or a stay entered twice, is not a second bed.
        count(case when has_other_age then 1 end) + count(case when has_other_sex then 1 end) / 2e0
        + count(case when hours_shared > 24 and stay_hours > 24 and hours_after_last >= 24 then 1 end)
        + count(case when hours_shared > 24 and stay_hours > 24 and hours_after_last < 24 then 1 end) / 4e0
            as contradictions
    from steps
    group by patient_id
),

ids as (select distinct patient_id from stays)

select ids.patient_id
from ids
-- Where patients are numbered in turn, 9999 is the one after 9998.
left join ids as previous
    on case when ids.patient_id like '%999' then substr(ids.patient_id, 2) || '8' end = previous.patient_id
where {{ is_spelled_as_nobody('ids.patient_id') }} and previous.patient_id is null
union distinct
select patient_id
from contradictions
where contradictions >= greatest(3, stays / 5e0)
