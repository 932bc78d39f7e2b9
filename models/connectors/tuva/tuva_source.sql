-- One row: the tables and columns to look for.
{{ config(enabled=connector() == 'tuva') }}
-- depends_on: {{ source('tuva', 'medical_claim') }}
{{ source_request('tuva') }}
