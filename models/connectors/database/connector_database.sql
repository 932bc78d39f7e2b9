-- The input tables in input_schema of the database whose address is in $COSTVAR_SOURCE.
-- Only Python reads that variable: dbt would keep it, with its password, in the manifest.
{{ config(enabled=connector() == 'database', materialized='ephemeral') }}
{{ hand_over(cost_basis='direct cost', tables=hospital_tables(), is_remote=true) }}
