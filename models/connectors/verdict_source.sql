-- One row: where the verdicts and the stored baselines are. Select `verdict_source+` to read them again.
{{ config(materialized='table') }}
{% set verdicts = {'verdicts': source('hospital', 'verdicts')} %}
select
    {{ describe(verdicts if connector() == 'warehouse' else {}) }} as relations,
    {{ setting_sql('output_dir') }} as output_dir,
    {{ (connector() == 'demo') | lower }} as is_demo,
    {{ request_columns('hospital', 'verdicts') }}
