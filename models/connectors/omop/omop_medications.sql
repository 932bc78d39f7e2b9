-- One row per drug exposure. One that the patient reported taking (32865, 44787730) was not given by the hospital.
{{ config(enabled=connector() == 'omop') }}
select
    records.encounter_id,
    records.patient_id,
    codes.code,
    codes.description,
    case when records.type_concept_id in ('32865', '44787730') then 'not given' end as status,
    {{ day_or_time('records.occurred_at') }} as ordered_at,
    records.provider_id as ordered_by,
    records.number as quantity
{{ omop_coded_records() }}
where records.domain = 'drug'
