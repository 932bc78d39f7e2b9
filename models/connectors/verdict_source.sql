-- One row: where the verdicts are. Select `verdict_source+` to read them again.
{{ config(materialized='table') }}
{% set verdicts = {'verdicts': source('hospital', 'verdicts')} %}
select
    {{ describe(verdicts if connector() == 'warehouse' else {}) }} as relations,
    {{ request_columns('hospital', 'verdicts') }}
