-- One row per feature of a pooled model. State features compete only with each other, and within families, so no
-- order and no CC/MCC split can change which of them expected cost reads.
{% set fewest_stays = 5 %}

with features as (select * from {{ ref('int_features') }}),

families as (
    select distinct
        stay_id,
        family_id
    from {{ ref('int_stay_targets') }}
),

family_counts as (
    select
        families.family_id,
        candidates.feature_id,
        count(*) as stays
    from {{ ref('int_feature_values') }} as candidates
    inner join families on candidates.stay_id = families.stay_id
    group by families.family_id, candidates.feature_id
),

hospital_ranks as (
    select
        features.feature_id,
        sum(family_counts.stays) as stays,
        row_number() over (order by sum(family_counts.stays) desc, features.feature_id asc) as place,
        row_number() over (
            partition by features.is_state order by sum(family_counts.stays) desc, features.feature_id asc
        ) as place_in_kind
    from family_counts
    inner join features on family_counts.feature_id = features.feature_id
    group by features.feature_id, features.is_state
),

drg_counts as (
    select
        stays.cohort_id,
        candidates.feature_id,
        count(*) as stays
    from {{ ref('int_feature_values') }} as candidates
    inner join {{ ref('int_stay_targets') }} as stays on candidates.stay_id = stays.stay_id
    group by stays.cohort_id, candidates.feature_id
),

{% for group, id, among in [('family', 'family_id', 'features.is_state'), ('drg', 'cohort_id', 'true')] -%}
{{ group }}_commonest as (
    select counts.feature_id
    from {{ group }}_counts as counts
    inner join features on counts.feature_id = features.feature_id
    where {{ among }} and counts.stays >= {{ fewest_stays }}
    qualify
        row_number() over (partition by counts.{{ id }} order by counts.stays desc, counts.feature_id asc)
        <= {{ setting('top_features') }}
),
{% endfor %}

chosen as (
    select
        features.*,
        hospital_ranks.place <= {{ setting('top_features') }}
        or features.feature_id in (select drg_commonest.feature_id from drg_commonest) as in_intervals,
        (features.is_state and hospital_ranks.place_in_kind <= {{ setting('top_features') }})
        or features.feature_id in (select family_commonest.feature_id from family_commonest) as in_expected
    from features
    inner join hospital_ranks on features.feature_id = hospital_ranks.feature_id
)

select * from chosen
where in_intervals or in_expected
