-- One row per laboratory result, timed by when it was known, and per observation. One order may have many components.
-- A result that was cancelled or made in error keeps no code, and is counted as a row without one.
{{ config(enabled=connector() == 'tuva') }}
select
    visits.stay_id as encounter_id,
    input.person_id as patient_id,
    case when not coalesce({{ regex_matches('input.status', '(?i)cancel|error') }}, false) then coalesce(
        input.normalized_component_code,
        input.source_component_code,
        nullif(concat_ws(': ', input.source_order_code, input.source_component_description), '')
    ) end as code,
    coalesce(input.normalized_component_description, input.source_component_description, input.source_order_description)
        as description,
    {{ day_or_time('coalesce(input.result_datetime, input.collection_datetime)') }} as measured_at,
    input.result as value,
    coalesce(input.source_units, input.normalized_units) as unit
{{ join_tuva_visits('lab_result') }}
union all
select
    visits.stay_id as encounter_id,
    input.person_id as patient_id,
    coalesce(input.normalized_code, input.source_code) as code,
    coalesce(input.normalized_description, input.source_description) as description,
    {{ day_or_time('input.observation_date') }} as measured_at,
    input.result as value,
    coalesce(input.source_units, input.normalized_units) as unit
{{ join_tuva_visits('observation') }}
