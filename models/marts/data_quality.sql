-- One row per thing found in the input. It names no patient.
with data_quality as (
    {%- for subject in ['input', 'panels', 'verdicts', 'unmatched_verdicts'] %}
    select
        check_name,
        table_name,
        column_name,
        row_count,
        direct_cost,
        detail,
        action
    from {{ ref('quality_' ~ subject) }}
    {{ 'union all' if not loop.last }}
    {%- endfor %}
)

{{ labelled('data_quality') }}
