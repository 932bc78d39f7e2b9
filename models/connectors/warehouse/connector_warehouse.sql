-- The input tables in the warehouse's input_schema, read where they are.
{{ config(enabled=connector() == 'warehouse', materialized='ephemeral') }}
{% set schema = (setting('input_schema') or '') | lower %}
{% if connector() == 'warehouse' and (not schema or execute and schema in (this.schema | lower, 'marts')) %}
{% do stop(
    'The connector warehouse needs the var input_schema: the schema of the input tables, '
    ~ 'which cannot be one that costvar writes to.'
) %}
{% endif %}
{{ hand_over(cost_basis='direct cost', tables=hospital_tables()) }}
