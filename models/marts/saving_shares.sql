-- One row per initiative and facility, service or provider: its part of the saving so far.
with shares as (
    select
        finding_id,
        level,
        entity_id,
        stays,
        baseline_cost,
        actual_cost,
        baseline_cost - actual_cost as saving
    from {{ ref('initiative_figures') }}
    where part = 'share'
)

{{ labelled('shares') }}
