-- A simulated hospital, written as files. It is the default when there is no input_dir.
{{ config(enabled=connector() == 'demo', materialized='ephemeral') }}
{{ hand_over(cost_basis='direct cost', tables=hospital_tables(), writer='costvar.demo:write_demo') }}
