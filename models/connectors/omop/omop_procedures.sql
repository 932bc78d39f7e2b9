-- One row per procedure or device. Only two older type concepts say that a procedure is principal.
{{ config(enabled=connector() == 'omop') }}
select
    records.encounter_id,
    records.patient_id,
    codes.code,
    codes.description,
    coalesce(records.type_concept_id in ('44786630', '38000250'), false) as is_principal,
    {{ day_or_time('records.occurred_at') }} as ordered_at,
    records.provider_id as ordered_by,
    records.number as quantity
{{ omop_coded_records() }}
where records.domain in ('procedure', 'device')
