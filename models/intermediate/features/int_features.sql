-- One row per candidate feature, under a label that no other has.
with candidates as (
    select distinct
        feature_id,
        domain,
        kind,
        is_state,
        feature
    from {{ ref('int_detail_levels') }}
    union all
    select
        feature_id,
        domain,
        kind,
        is_state,
        feature
    from {{ ref('int_code_features') }}
),

numbered as (
    select
        *,
        row_number() over (partition by feature order by feature_id) as namesake
    from candidates
)

select
    feature_id,
    domain,
    kind,
    is_state,
    feature || case when namesake > 1 then ' #' || cast(namesake as string) else '' end as feature
from numbered
