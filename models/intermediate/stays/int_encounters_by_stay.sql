-- One row per encounter, with the encounter that stands for its stay. Those of one patient and billing account are
-- one stay if no more than three days lie between them, as in Medicare's payment window.
with encounters as (select * from {{ ref('stg_encounters') }}),

coded as (
    select distinct encounter_id from {{ ref('stg_drgs') }}
    where drg_code is not null
),

billed as (
    select
        encounters.encounter_id,
        encounters.account_id,
        encounters.patient_id,
        encounters.admitted_at,
        coalesce(class_group = 'outpatient', false) as is_outpatient,
        -- An interim bill begins its stay, though only the last bill may have the DRG.
        coded.encounter_id is null and coalesce(encounters.disposition_group, '') <> 'still_in' as is_uncoded,
        max(coalesce(encounters.discharged_at, encounters.admitted_at)) over (
            partition by encounters.account_id, encounters.patient_id
            order by encounters.admitted_at nulls first, encounters.encounter_id
            rows between unbounded preceding and 1 preceding
        ) as earlier_ended_at
    from encounters
    left join coded on encounters.encounter_id = coded.encounter_id
    where encounters.account_id is not null and not encounters.is_conflicting
),

episodes as (
    select
        *,
        count(case when {{ hours_between('earlier_ended_at', 'admitted_at') }} > 72 then 1 end) over (
            partition by account_id, patient_id order by admitted_at nulls first, encounter_id
        ) as episode
    from billed
),

merged as (
    select
        encounter_id,
        first_value(encounter_id) over (
            partition by account_id, patient_id, episode
            order by is_outpatient, is_uncoded, admitted_at nulls last, encounter_id
        ) as stay_key
    from episodes
)

select
    encounters.encounter_id,
    encounters.account_id,
    coalesce(merged.stay_key, encounters.encounter_id) as stay_key
from encounters
left join merged on encounters.encounter_id = merged.encounter_id
