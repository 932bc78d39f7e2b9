-- One row: the files and columns to look for.
{{ config(enabled=connector() == 'mimic') }}
-- depends_on: {{ source('mimic', 'admissions') }}
select {{ request_columns('mimic', 'source') }}, 'hosp' as subfolder
