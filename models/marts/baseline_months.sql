-- One row per initiative and month of its baseline, which shows how well the baseline fitted before the start.
with months as (
    select
        finding_id,
        month,
        stays,
        round(baseline_cost, 2) as baseline_cost,
        round(actual_cost, 2) as actual_cost
    from {{ ref('initiative_figures') }}
    where part = 'before'
)

{{ labelled('months') }}
