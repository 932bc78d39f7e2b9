-- One row per explained stay, DRG system and feature: the DRG's top 20, all the others together, and the base value.
{% set is_log = setting('method') == 'crossfit' %}

with scores as (
    select * from {{ method_scores() }}
    where shap_value is not null
),

stays as (select * from {{ ref('int_usable_stays') }}),

cohorts as (select * from {{ ref('int_drgs') }}),

-- What a row can be about. Under `paper`, that a feature is missing is a feature too, with the id -1 - feature_id.
features as (
    select
        feature_id,
        feature,
        kind,
        domain
    from {{ ref('int_features') }}
    {% if not is_log -%}
    union all
    select
        -1 - feature_id as feature_id,
        'Missing: ' || feature as feature,
        'missing' as kind,
        domain
    from {{ ref('int_features') }}
    {%- endif %}
),

candidates as (select * from {{ ref('int_feature_values') }}),

levels as (
    select * from {{ ref('int_detail_levels') }}
    where kind = 'category'
),

shap_values as (
    select
        stays.encounter_id,
        cohorts.drg_system,
        cohorts.drg_code,
        case scores.feature_id when 0 then 'Base value' when -1 then 'All other features' else features.feature end
            as feature,
        case scores.feature_id when 0 then 'base' when -1 then 'others' else features.kind end as kind,
        -- The models work at constant prices. This is the same explanation at the stay's own.
        {% if is_log -%}
        scores.shap_value - case when scores.feature_id = 0 then ln(stays.price_factor) else 0 end as shap_value,
        {%- else -%}
        scores.shap_value / stays.price_factor as shap_value,
        {%- endif %}
        '{{ "log cost" if is_log else "cost" }}' as scale,
        case features.kind
            when 'count' then {{ 'coalesce(candidates.value, 0)' if is_log else 'candidates.value' }}
            when 'missing' then case when candidates.value is null then 1 else 0 end
            when 'number' then candidates.value / case when features.domain = 'calendar' then 12 else 1 end
        end as feature_value,
        levels.text as feature_text
    from scores
    inner join stays on scores.stay_id = stays.stay_id
    inner join cohorts on scores.cohort_id = cohorts.cohort_id
    left join features on scores.feature_id = features.feature_id
    left join candidates
        on
            scores.stay_id = candidates.stay_id
            and greatest(scores.feature_id, -1 - scores.feature_id) = candidates.feature_id
    left join levels on scores.feature_id = levels.feature_id and candidates.value = levels.level
)

{{ labelled('shap_values') }}
