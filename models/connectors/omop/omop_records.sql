-- One row per drug, procedure, device, condition and measurement, in one shape. Concept 0 and visit 0 are none.
{{ config(enabled=connector() == 'omop') }}

{% for domain, table, time in [
    ('drug', 'drug_exposure', 'drug_exposure_start'),
    ('procedure', 'procedure_occurrence', 'procedure'),
    ('device', 'device_exposure', 'device_exposure_start'),
    ('condition', 'condition_occurrence', 'condition_start'),
    ('measurement', 'measurement', 'measurement'),
] %}
{% set is_order, blank = domain in ('drug', 'procedure', 'device'), 'cast(null as string)' %}
{{ 'union all' if not loop.first }}
select
    '{{ domain }}' as domain,
    {{ table }}_id as record_id,
    nullif(visit_occurrence_id, '0') as encounter_id,
    person_id as patient_id,
    coalesce({{ domain }}_concept_id, '0') as concept_id,
    coalesce({{ domain }}_source_concept_id, '0') as source_concept_id,
    coalesce({{ domain }}_source_value, '') as source_value,
    coalesce({{ time }}_datetime, {{ time }}_date) as occurred_at,
    {{ 'quantity' if is_order else 'value_as_number' if domain == 'measurement' else 'null' }} as number,
    {{ 'provider_id' if is_order else blank }} as provider_id,
    {{ domain ~ '_type_concept_id' if domain in ('drug', 'procedure', 'condition') else blank }} as type_concept_id,
    {{ 'condition_status_concept_id' if domain == 'condition' else blank }} as status_concept_id,
    {{ 'condition_status_source_value' if domain == 'condition' else blank }} as status_word,
    {% if domain == 'measurement' %}
    coalesce(unit_concept_id, '0') as unit_concept_id,
    coalesce(unit_source_value, '') as unit_word
    {% else %}
    '0' as unit_concept_id,
    '' as unit_word
    {% endif %}
from ({{ read_source('omop', table) }}) as records
{% endfor %}
