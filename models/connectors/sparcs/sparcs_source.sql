-- One row: the files and columns to look for.
{{ config(enabled=connector() == 'sparcs') }}
-- depends_on: {{ source('sparcs', 'discharges') }}
select {{ request_columns('sparcs', 'source') }}
