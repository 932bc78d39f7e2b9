-- One row per stay that has conditions, with its principal one, or else the first that was recorded.
{{ config(enabled=connector() == 'omop', materialized='table') }}

with conditions as (
    select
        records.encounter_id,
        records.record_id,
        records.occurred_at,
        codes.code,
        codes.description,
        case
            -- Primary discharge diagnosis, and primary diagnosis.
            when records.status_concept_id = '32903' then 1
            when records.status_concept_id = '32902' then 2
            -- Older types: primary, or first on an inpatient claim's header or detail.
            when records.type_concept_id in ('44786627', '38000199', '38000200') then 3
            when records.type_concept_id in ('44786628', '38000183', '38000184') then 4
            when {{ regex_matches('records.status_word', '(?i)^(principal|primary)') }} then 5
            -- Primary admission diagnosis.
            when records.status_concept_id = '32901' then 6
        end as mark
    {{ omop_coded_records() }}
    inner join {{ ref('omop_visits') }} as visits
        on {{ clean_id('records.encounter_id') }} = visits.visit_occurrence_id and visits.is_stay
    where records.domain = 'condition' and codes.code is not null
)

select
    encounter_id,
    code,
    description,
    mark is not null as is_marked
from conditions
qualify row_number() over (
    partition by encounter_id
    order by mark nulls last, occurred_at nulls last, try_cast(record_id as bigint) nulls last, code, description
) = 1
