-- One row per DRG and slot: its top_features least-missing features.
{{ config(enabled=setting('method') == 'paper') }}

with counts as (
    select
        stays.cohort_id,
        candidates.feature_id,
        count(*) as stays
    from {{ ref('int_feature_values') }} as candidates
    inner join {{ ref('int_stay_targets') }} as stays on candidates.stay_id = stays.stay_id
    group by stays.cohort_id, candidates.feature_id
),

ranked as (
    select
        *,
        cast(row_number() over (partition by cohort_id order by stays desc, feature_id asc) as int) as slot
    from counts
)

select * from ranked
where slot <= {{ setting('top_features') }}
