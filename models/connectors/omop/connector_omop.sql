-- OMOP CDM 5.3 or 5.4. Its cost is the best amount that it has, or else bed-days.
{{ config(enabled=connector() == 'omop', materialized='ephemeral') }}
-- depends_on: {{ ref('omop_checks') }}
{{ hand_over(
    cost_basis="(select coalesce(max(cost_basis), 'bed-days') from " ~ ref('omop_cost_rows') ~ ')',
    tables=own_tables('omop', 'encounters costs drgs procedures diagnoses medications measurements'),
    is_simulated='(select max(is_simulated) from ' ~ ref('omop_columns') ~ ')',
    is_standard=true
) }}
