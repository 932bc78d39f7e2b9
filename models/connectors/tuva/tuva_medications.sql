-- One row per row of medication. RxNorm comes first, because one drug has many NDCs.
{{ config(enabled=connector() == 'tuva') }}
select
    visits.stay_id as encounter_id,
    input.person_id as patient_id,
    coalesce(input.rxnorm_code, input.source_code, input.ndc_code, input.source_description) as code,
    coalesce(input.rxnorm_description, input.source_description, input.ndc_description) as description,
    {{ day_or_time('coalesce(input.prescribing_date, input.dispensing_date)') }} as ordered_at,
    input.quantity
{{ join_tuva_visits('medication') }}
