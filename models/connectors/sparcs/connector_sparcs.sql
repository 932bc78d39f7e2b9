-- New York's inpatient discharges, whose total cost the state estimates from charges.
{{ config(enabled=connector() == 'sparcs', materialized='ephemeral') }}
{{ hand_over(
    cost_basis='total cost',
    tables=own_tables('sparcs', 'encounters costs drgs procedures diagnoses'),
    is_simulated='(select max(is_simulated) from ' ~ ref('sparcs_columns') ~ ')'
) }}
