-- One row: the tables and columns to look for.
{{ config(enabled=connector() == 'omop') }}
-- depends_on: {{ source('omop', 'visit_occurrence') }}
{{ source_request('omop') }}
