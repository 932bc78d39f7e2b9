-- One row per visit. An emergency visit shares an account with the stay that it led to, which makes them one stay.
{{ config(enabled=connector() == 'omop', materialized='table') }}
{# Standard concepts, and those of UB-04's discharge status (322xx) and PCORnet's (448xxxxx) that older sources have. #}
{% set dispositions = {
    'died': [4216643, 32218, 32221],
    'hospice': [8546],
    'against advice': [4021968, 40482021, 44814692],
    'still a patient': [32220, 44814702],
    'transfer': [9201, 8717, 38004279, 32211],
    'home': [8536, 581476, 38004519, 32210],
    'facility': [8863, 8676, 8920, 8970, 8971, 38004277, 38004284, 38004285, 42898160],
} %}

with visits as (select * from {{ ref('omop_visits') }}),

concepts as (
    select
        {{ clean_id('concept_id') }} as concept_id,
        min(concept_name) as concept_name
    from ({{ read_source('omop', 'concept') }}) as concepts
    where
        concept_id <> '0'
        and coalesce({{ regex_matches('vocabulary_id', '(?i)race|ethnic|specialty|provider|nucc|abms') }}, true)
    group by 1
),

people as (
    select
        {{ clean_id('people.person_id') }} as person_id,
        min(people.year_of_birth) as year_of_birth,
        min(case {{ clean_id('people.gender_concept_id') }}
            when '8507' then 'M' when '8532' then 'F' else people.gender_source_value
        end) as sex,
        min(coalesce(race.concept_name, people.race_source_value, nullif(people.race_concept_id, '0'))) as race,
        min(coalesce(ethnicity.concept_name, people.ethnicity_source_value, nullif(people.ethnicity_concept_id, '0')))
            as ethnicity
    from ({{ read_source('omop', 'person') }}) as people
    left join concepts as race on {{ clean_id('people.race_concept_id') }} = race.concept_id
    left join concepts as ethnicity on {{ clean_id('people.ethnicity_concept_id') }} = ethnicity.concept_id
    group by 1
),

deaths as (
    select
        {{ clean_id('person_id') }} as person_id,
        cast(min(death_date) as date) as died_on
    from ({{ read_source('omop', 'death') }}) as deaths
    group by 1
),

providers as (
    select
        {{ clean_id('providers.provider_id') }} as provider_id,
        min(coalesce(concepts.concept_name, providers.specialty_source_value)) as specialty
    from ({{ read_source('omop', 'provider') }}) as providers
    left join concepts on {{ clean_id('providers.specialty_concept_id') }} = concepts.concept_id
    group by 1
)

select
    visits.visit_occurrence_id as encounter_id,
    visits.person_id as patient_id,
    visits.stay_id as account_id,
    {{ day_or_time('visits.started_at') }} as admitted_at,
    {{ day_or_time('visits.ended_at') }} as discharged_at,
    year(visits.started_at) - people.year_of_birth as age,
    people.sex,
    people.race,
    people.ethnicity,
    case
        when max(visits.concept in ('262', '9203', '8870')) over (partition by visits.stay_id) then 'emergency'
    end as admission_type,
    visits.admitted_from_source_value as admission_source,
    case
        when not visits.is_stay then null
        when visits.is_still_patient then 'still a patient'
        when deaths.died_on between cast(visits.started_at as date) and cast(visits.ended_at as date) then 'died'
        {% for word, concepts in dispositions.items() %}
        {% for concept in concepts %}
        when visits.discharged_to_concept_id = '{{ concept }}' then '{{ word }}'
        {% endfor %}
        {% endfor %}
        else visits.discharged_to_source_value
    end as discharge_disposition,
    nullif(visits.care_site_id, '0') as facility_id,
    visits.provider_id,
    providers.specialty as service_line,
    case when visits.is_stay then 'inpatient' else 'outpatient' end as patient_class
from visits
left join people on visits.person_id = people.person_id
left join deaths on visits.person_id = deaths.person_id
left join providers on visits.provider_id = providers.provider_id
