-- One row per large DRG, side and exposure seen in that DRG: its outliers against all its other stays.
with stay_codes as (select * from {{ ref('int_stay_codes') }}),

codes as (select * from {{ ref('int_codes') }}),

missing_feeds as (select * from {{ ref('int_missing_feeds') }}),

-- A death or a transfer is cheap because it ended early, so it says nothing about cheap care.
compared as (
    select
        stay_id,
        cohort_id,
        outlier = 'high' as is_high,
        not is_cut_short as in_low_side,
        outlier = 'low' and not is_cut_short as is_low
    from {{ ref('int_stay_intervals') }}
    where is_large
),

{% set tally -%}
        count(*) as high_stays,
        count(*) filter (where compared.is_high) as high_outliers,
        count(*) filter (where compared.in_low_side) as low_stays,
        count(*) filter (where compared.is_low) as low_outliers
{%- endset %}

domains as (
    select distinct domain from codes
    where domain not in ('supply', 'measurement')
),

-- A stay from a gap in a feed is neither exposed nor unexposed in that domain.
totals as (
    select
        compared.cohort_id,
        domains.domain,
        {{ tally }}
    from compared
    cross join domains
    left join missing_feeds on compared.stay_id = missing_feeds.stay_id and domains.domain = missing_feeds.domain
    where missing_feeds.stay_id is null
    group by compared.cohort_id, domains.domain
),

exposed as (
    select
        compared.cohort_id,
        stay_codes.code_id,
        {{ tally }}
    from stay_codes
    inner join compared on stay_codes.stay_id = compared.stay_id
    left join missing_feeds
        on stay_codes.stay_id = missing_feeds.stay_id and stay_codes.domain = missing_feeds.domain
    where stay_codes.is_exposure and missing_feeds.stay_id is null
    group by compared.cohort_id, stay_codes.code_id
)

{% for side in ['high', 'low'] %}
select
    exposed.cohort_id,
    '{{ side }}' as side,
    exposed.code_id,
    exposed.{{ side }}_outliers as outliers_exposed,
    totals.{{ side }}_outliers - exposed.{{ side }}_outliers as outliers_unexposed,
    exposed.{{ side }}_stays - exposed.{{ side }}_outliers as others_exposed,
    totals.{{ side }}_stays - totals.{{ side }}_outliers
    - exposed.{{ side }}_stays + exposed.{{ side }}_outliers as others_unexposed
from exposed
inner join codes on exposed.code_id = codes.code_id
inner join totals on exposed.cohort_id = totals.cohort_id and codes.domain = totals.domain
where exposed.{{ side }}_stays > 0
{{ 'union all' if not loop.last }}
{% endfor %}
