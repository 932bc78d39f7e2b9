-- One row per stay and DRG system: its final DRG, or why it has none that can be used.
with drgs as (
    select * from {{ ref('stg_drgs') }}
    where drg_system is not null
),

encounter_stays as (select * from {{ ref('int_encounters_by_stay') }}),

ungroupable as (select * from {{ ref('ungroupable_drgs') }}),

-- A DRG marked final stands before one with no status, and that before a working one.
latest as (
    select
        encounter_stays.stay_key,
        drgs.*
    from drgs
    inner join encounter_stays on drgs.encounter_id = encounter_stays.encounter_id
    where drgs.drg_code is not null or drgs.is_unreadable
    qualify rank() over (
        partition by encounter_stays.stay_key, drgs.drg_system
        order by case drgs.status_group when 'final' then 1 when 'working' then 3 else 2 end
    ) = 1
),

finals as (
    select
        stay_key,
        drg_system,
        max(is_chosen_system) as is_chosen_system,
        min(drg_code) as drg_code,
        min(drg_code) < max(drg_code) as is_conflicting,
        max(status_group = 'working') as is_working,
        max(severity) as severity,
        min(drg_name) as drg_name,
        min(drg_family) as drg_family
    from latest
    group by stay_key, drg_system
)

select
    finals.stay_key,
    finals.drg_system,
    finals.is_chosen_system,
    finals.drg_code,
    finals.severity,
    finals.drg_name,
    finals.drg_family,
    case
        when finals.is_working then 'no_final_drg'
        when finals.is_conflicting then 'conflicting_drg'
        when finals.drg_code is null or ungroupable.drg_code is not null then 'ungroupable_drg'
    end as reason
from finals
left join ungroupable on finals.drg_system = ungroupable.drg_system and finals.drg_code = ungroupable.drg_code
