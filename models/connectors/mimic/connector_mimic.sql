-- MIMIC-IV. It has no costs, and it moves each patient to years of their own, so its months mean nothing.
{{ config(enabled=connector() == 'mimic', materialized='ephemeral') }}
{{ hand_over(
    cost_basis='bed-days',
    tables=own_tables('mimic', 'encounters costs drgs procedures diagnoses medications measurements'),
    has_calendar=false
) }}
