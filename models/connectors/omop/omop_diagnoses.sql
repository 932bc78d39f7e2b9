-- One row per condition. One that is present on admission (46236988) or an admission diagnosis was known at the start.
-- OMOP has no mark for the opposite, so nothing is a complication.
{{ config(enabled=connector() == 'omop') }}
select
    records.encounter_id,
    records.patient_id,
    codes.code,
    codes.description,
    case when records.status_concept_id in ('46236988', '32890', '32901', '32907', '4203942') then 'Y' end
        as present_on_admission,
    coalesce(principal.is_marked and principal.code = codes.code, false) as is_principal,
    {{ day_or_time('records.occurred_at') }} as recorded_at
{{ omop_coded_records() }}
left join {{ ref('omop_principal_conditions') }} as principal on records.encounter_id = principal.encounter_id
where records.domain = 'condition'
