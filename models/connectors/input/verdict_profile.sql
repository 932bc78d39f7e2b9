-- The same as input_profile, for verdicts alone.
{{ config(materialized='table', post_hook='{{ costvar.stop_on_checks() }}') }}
{{ profile_input(ref('verdict_columns')) }}
