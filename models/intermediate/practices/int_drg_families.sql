-- One row per DRG family: its name, and whose choices its stays are.
with family_stays as (select * from {{ ref('int_stay_outcomes') }}),

spellings as (
    select
        drg_family,
        drg_name,
        count(*) as stays
    from family_stays
    where drg_name is not null
    group by drg_family, drg_name
),

names as (
    select
        drg_family,
        {{ regex_replace('drg_name', '(?i)\\s+(w|with|w/o|without)\\s+m?cc\\b.*') }} as family_name
    from spellings
    qualify row_number() over (partition by drg_family order by stays desc, drg_name asc) = 1
),

counted as (
    select
        drg_system,
        drg_family,
        count(*) as stays,
        count(distinct provider_id) as providers,
        count(distinct facility_id) as facilities,
        2 * count(*) filter (where is_by_operator) > count(provider_id) as is_by_operator,
        count(diagnosis_id) > 0 as has_principal_diagnoses,
        count(procedure_id) > 0 as is_surgical
    from family_stays
    group by drg_system, drg_family
)

select
    counted.*,
    coalesce(names.family_name, counted.drg_family) as family_name,
    -- A finding's id starts with its family's, so it can be placed even once its exposure is gone.
    substr({{ finding_id('O', ['counted.drg_system', 'counted.drg_family']) }}, 1, 10) as family_key
from counted
left join names on counted.drg_family = names.drg_family
