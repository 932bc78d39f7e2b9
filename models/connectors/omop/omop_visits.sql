-- One row per visit, with whether it is a stay, and the stay that it led to.
{{ config(enabled=connector() == 'omop', materialized='table') }}
{# Inpatient Visit, Emergency Room and Inpatient Visit, Inpatient Hospital, Intensive Care. #}
{% set inpatient = "'9201', '262', '8717', '32037'" %}
{# Emergency Room Visit, Emergency Room - Hospital, Observation Room. #}
{% set emergency = "'9203', '8870', '581385'" %}
{% set ids = ['visit_occurrence_id', 'person_id', 'provider_id', 'care_site_id', 'discharged_to_concept_id'] %}

with input as (
    select
        {% for name in ids %}
        {{ clean_id(name) }} as {{ name }},
        {% endfor %}
        coalesce({{ clean_id('visit_concept_id') }}, '0') as concept,
        case when coalesce({{ clean_id('visit_concept_id') }}, '0') = '0' then visit_source_value end as word,
        coalesce(visit_start_datetime, visit_start_date) as started_at,
        coalesce(visit_end_datetime, visit_end_date) as ended_at,
        coalesce({{ clean_id('visit_type_concept_id') }} = '32220', false) as is_still_patient,
        admitted_from_source_value,
        discharged_to_source_value
    from ({{ read_source('omop', 'visit_occurrence') }}) as visits
),

-- The var input_terms may say what a concept is. For concept 0, the source's own word does.
meanings as (
    select
        *,
        coalesce({{ meaning('patient_class', 'concept') }}, {{ meaning('patient_class', 'word') }}) as said
    from (select distinct
        concept,
        word
    from input) as words
),

-- Many sources give a stay the concept of how it began: emergency, observation or day surgery (8883).
-- As in Medicare's rule, two midnights make it an inpatient stay.
visits as (
    select distinct
        input.*,
        meanings.said is null and (input.concept in ({{ emergency }}, '8883', '0'))
        and coalesce({{ days_between('input.started_at', 'input.ended_at') }} >= 2, false) as is_long_visit,
        coalesce(meanings.said = 'inpatient', input.concept in ({{ inpatient }})) as is_named_stay,
        input.concept in ({{ emergency }}) as is_emergency
    from input
    inner join meanings on input.concept = meanings.concept and coalesce(input.word, '') = coalesce(meanings.word, '')
),

-- An emergency or observation visit is part of the stay that begins during it, or by the day after its end.
-- Intensive care is part of the stay that it begins in.
admissions as (
    select
        visits.visit_occurrence_id,
        stays.visit_occurrence_id as stay_id
    from visits
    inner join visits as stays on visits.person_id = stays.person_id
    where
        (
            visits.is_emergency and not visits.is_named_stay
            and (stays.is_named_stay or stays.is_long_visit and not visits.is_long_visit)
            and (visits.started_at <= stays.started_at or stays.started_at = {{ midnight_before('visits.started_at') }})
            and {{ days_between('greatest(visits.ended_at, visits.started_at)', 'stays.started_at') }} <= 1
        ) or (
            visits.concept = '32037' and stays.concept <> '32037' and stays.is_named_stay
            and cast(visits.started_at as date) between cast(stays.started_at as date) and cast(stays.ended_at as date)
        )
    qualify row_number() over (
        partition by visits.visit_occurrence_id order by stays.started_at, stays.visit_occurrence_id
    ) = 1
),

-- A visit may lead to a long one that itself leads to a stay.
ends as (
    select
        admissions.visit_occurrence_id,
        coalesce(onward.stay_id, admissions.stay_id) as stay_id
    from admissions
    left join admissions as onward on admissions.stay_id = onward.visit_occurrence_id
)

select
    visits.*,
    (visits.is_named_stay or visits.is_long_visit) and ends.stay_id is null as is_stay,
    coalesce(ends.stay_id, visits.visit_occurrence_id) as stay_id
from visits
left join ends on visits.visit_occurrence_id = ends.visit_occurrence_id
