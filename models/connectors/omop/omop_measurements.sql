-- One row per measurement.
{{ config(enabled=connector() == 'omop') }}
select
    records.encounter_id,
    records.patient_id,
    codes.code,
    codes.description,
    codes.unit,
    {{ day_or_time('records.occurred_at') }} as measured_at,
    records.number as value
{{ omop_coded_records() }}
where records.domain = 'measurement'
