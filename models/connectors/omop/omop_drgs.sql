-- One row per visit and DRG in cost. If most stays have none, their principal condition is a system of its own.
-- If most have no principal condition either, their first is. The system's name says which, in every output.
{{ config(enabled=connector() == 'omop', materialized='table') }}

with concepts as ({{ read_source('omop', 'concept') }}),

given as (
    select distinct
        encounter_id,
        drg_concept_id,
        drg_source_value
    from {{ ref('omop_cost_rows') }}
    where encounter_id is not null and coalesce(drg_concept_id, nullif(drg_source_value, '000')) is not null
),

-- The CDM keeps this column for MS-DRGs, so a bare number is taken for one.
drgs as (
    select
        given.encounter_id,
        case
            when concepts.concept_class_id = 'DRG' then 'CMS-DRG before 2008'
            when {{ regex_matches('given.drg_source_value', '(?i)^apr|^\\d{1,3}-[1-4]$') }} then 'APR-DRG'
            when coalesce(concepts.concept_code, given.drg_source_value) is null then 'DRG concept'
            else 'MS-DRG'
        end as drg_system,
        coalesce(given.drg_source_value, concepts.concept_code, 'OMOP ' || given.drg_concept_id) as drg_code,
        concepts.concept_name as drg_name
    from given
    left join concepts on given.drg_concept_id = {{ clean_id('concepts.concept_id') }}
),

conditions as (
    select
        *,
        avg(case when is_marked then 1e0 else 0e0 end) over () >= 0.5 as are_marked
    from {{ ref('omop_principal_conditions') }}
),

coverage as (
    select 2 * count(distinct drgs.encounter_id) >= count(distinct visits.visit_occurrence_id) as has_drgs
    from {{ ref('omop_visits') }} as visits
    left join drgs on visits.visit_occurrence_id = drgs.encounter_id
    where visits.is_stay
)

select * from drgs
union all
select
    conditions.encounter_id,
    case when conditions.are_marked then 'Principal condition' else 'First recorded condition' end as drg_system,
    conditions.code as drg_code,
    coalesce(conditions.description, conditions.code) as drg_name
from conditions
cross join coverage
where not coverage.has_drgs and (conditions.is_marked or not conditions.are_marked)
