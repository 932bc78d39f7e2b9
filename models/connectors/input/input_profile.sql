-- One row per input column and per note on the files, with each text column's style of number or date.
{{ config(materialized='table', post_hook='{{ costvar.stop_on_checks() }}') }}
{{ profile_input(ref('input_columns')) }}
