-- One row per way that a record names what it is, with its code and description. An ICD code comes first, because
-- costvar knows those of planned care and chronic illness. Then come the standard concept and the source's own value.
{{ config(enabled=connector() == 'omop', materialized='table') }}
{% set ids = ['concept_id', 'source_concept_id', 'unit_concept_id'] %}

with spellings as (
    select distinct
        domain,
        concept_id,
        source_concept_id,
        source_value,
        unit_concept_id,
        unit_word
    from {{ ref('omop_records') }}
),

used as (
    {% for id in ids %}
    {{ 'union' if not loop.first }}
    select nullif({{ clean_id(id) }}, '0') as concept_id from spellings
    {% endfor %}
),

concepts as (
    select
        used.concept_id,
        min(concepts.concept_name) as name,
        min(concepts.vocabulary_id) as vocabulary,
        min(concepts.concept_code) as code
    from ({{ read_source('omop', 'concept') }}) as concepts
    inner join used on {{ clean_id('concepts.concept_id') }} = used.concept_id
    group by used.concept_id
),

named as (
    select
        spellings.*,
        case
            when own.vocabulary like 'ICD9%' then own.code || ' (ICD-9)'
            when own.vocabulary like 'ICD%' then own.code
        end as icd_code,
        coalesce(standard.vocabulary || ' ' || standard.code, 'OMOP ' || standard.concept_id) as standard_code,
        own.name as own_name,
        standard.name as standard_name,
        coalesce(units.code, units.name, nullif(spellings.unit_word, ''), nullif(spellings.unit_concept_id, '0'))
            as unit
    from spellings
    left join concepts as standard on {{ clean_id('spellings.concept_id') }} = standard.concept_id
    left join concepts as own on {{ clean_id('spellings.source_concept_id') }} = own.concept_id
    left join concepts as units on {{ clean_id('spellings.unit_concept_id') }} = units.concept_id
)

select
    domain,
    concept_id,
    source_concept_id,
    source_value,
    unit_concept_id,
    unit_word,
    coalesce(
        icd_code,
        standard_code,
        {{ clean_label('source_value') }},
        'OMOP ' || coalesce(nullif({{ clean_id('concept_id') }}, '0'), nullif({{ clean_id('source_concept_id') }}, '0'))
    ) as code,
    case when icd_code is null then coalesce(standard_name, own_name) else own_name end as description,
    unit
from named
