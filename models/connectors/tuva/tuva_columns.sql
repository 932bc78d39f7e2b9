-- One row per column found in the source and per note on its tables, with each text column's style of number or date.
{{ config(enabled=connector() == 'tuva', materialized='table', post_hook='{{ costvar.stop_on_checks() }}') }}
{{ profile_input(ref('tuva_tables')) }}
