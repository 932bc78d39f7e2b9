-- One row per discharge that has a principal procedure: its CCS or CCSR category. Category 0 is none.
{{ config(enabled=connector() == 'sparcs') }}
select
    encounter_id,
    split_part(ccsr_procedure_code, '.', 1) as code,
    ccsr_procedure_description as description,
    true as is_principal
from {{ ref('sparcs_discharges') }}
where {{ clean_text('ccsr_procedure_code') }} not in ('0', '0.0', '000')
