-- One row per discharge that has a principal diagnosis: its CCS or CCSR category. Category 0 is none.
{{ config(enabled=connector() == 'sparcs') }}
select
    encounter_id,
    split_part(ccsr_diagnosis_code, '.', 1) as code,
    ccsr_diagnosis_description as description,
    true as is_principal
from {{ ref('sparcs_discharges') }}
where {{ clean_text('ccsr_diagnosis_code') }} not in ('0', '0.0', '000')
