-- One row per feature of int_stay_details, or per level if it is a category.
with levels as (
    select distinct
        domain,
        feature,
        kind,
        is_state,
        coalesce(text, '') as text
    from {{ ref('int_stay_details') }}
)

select
    *,
    cast(dense_rank() over (order by domain, feature, kind) as int) as feature_id,
    cast(row_number() over (partition by domain, feature, kind order by text) as int) as level
from levels
