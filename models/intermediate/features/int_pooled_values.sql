-- One row per stay and pooled feature that it has.
{{ config(materialized='view') }}

with stays as (
    select distinct
        stay_id,
        chunk,
        is_training
    from {{ ref('int_stay_targets') }}
)

select
    candidates.stay_id,
    candidates.feature_id,
    candidates.value,
    pooled.in_intervals,
    pooled.in_expected,
    stays.chunk,
    stays.is_training
from {{ ref('int_feature_values') }} as candidates
inner join {{ ref('int_pooled_features') }} as pooled on candidates.feature_id = pooled.feature_id
inner join stays on candidates.stay_id = stays.stay_id
