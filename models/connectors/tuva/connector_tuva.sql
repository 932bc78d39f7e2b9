-- Tuva's input layer. Its cost is what payers allowed, or else paid.
{{ config(enabled=connector() == 'tuva', materialized='ephemeral') }}
-- depends_on: {{ ref('tuva_checks') }}
{{ hand_over(
    cost_basis='(select max(cost_basis) from ' ~ ref('tuva_lines') ~ ')',
    tables=own_tables('tuva', 'encounters costs drgs procedures diagnoses medications measurements'),
    is_simulated='(select max(is_simulated) from ' ~ ref('tuva_columns') ~ ')',
    is_standard=true
) }}
