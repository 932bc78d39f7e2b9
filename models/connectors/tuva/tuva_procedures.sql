-- One row per procedure on a claim or in procedure.
{{ config(enabled=connector() == 'tuva') }}
select
    encounter_id,
    cast(null as string) as patient_id,
    code,
    cast(null as string) as description,
    is_principal,
    done_on as ordered_at
from {{ ref('tuva_codes') }}
where domain = 'procedure'
union all
select
    visits.stay_id as encounter_id,
    input.person_id as patient_id,
    coalesce(input.normalized_code, input.source_code) as code,
    coalesce(input.normalized_description, input.source_description) as description,
    false as is_principal,
    {{ day_or_time('input.procedure_date') }} as ordered_at
{{ join_tuva_visits('procedure') }}
