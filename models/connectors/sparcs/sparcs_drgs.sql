-- One row per discharge: its APR-DRG, with the severity where the file has its code.
{{ config(enabled=connector() == 'sparcs') }}
select
    encounter_id,
    'APR-DRG' as drg_system,
    split_part(apr_drg_code, '.', 1) || case
        when substr(apr_severity_of_illness_code, 1, 1) in ('1', '2', '3', '4')
            then '-' || substr(apr_severity_of_illness_code, 1, 1)
        else ''
    end as drg_code,
    apr_drg_description as drg_name
from {{ ref('sparcs_discharges') }}
