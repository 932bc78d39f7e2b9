-- One row per encounter, with the encounter that stands for its stay: an episode of one billing account is one stay.
with encounters as (select * from {{ ref('stg_encounters') }}),

coded as (
    select distinct encounter_id from {{ ref('stg_drgs') }}
    where drg_code is not null
),

merged as (
    select
        billed.encounter_id,
        first_value(billed.encounter_id) over (
            partition by billed.account_id, billed.patient_id, billed.episode
            order by
                billed.is_outpatient,
                -- An interim bill begins its stay, though only the last bill may have the DRG.
                coded.encounter_id is null and not billed.is_interim,
                billed.admitted_at nulls last,
                billed.encounter_id
        ) as stay_key
    from {{ ref('stg_account_encounters') }} as billed
    left join coded on billed.encounter_id = coded.encounter_id
    where not billed.is_conflicting
)

select
    encounters.encounter_id,
    encounters.account_id,
    coalesce(merged.stay_key, encounters.encounter_id) as stay_key
from encounters
left join merged on encounters.encounter_id = merged.encounter_id
