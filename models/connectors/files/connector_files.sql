-- The input tables as files in input_dir.
{{ config(enabled=connector() == 'files', materialized='ephemeral') }}
{{ hand_over(cost_basis='direct cost', tables=hospital_tables(), folder=setting('input_dir')) }}
