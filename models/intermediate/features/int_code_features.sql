-- One row per code seen in a window, and statistic of it. A measurement gives its mean, and the few that are
-- repeated most (vital signs) their extremes too. Anything with no value, such as an order, is counted.
{% set most_repeated = 8 %}

with codes as (select * from {{ ref('int_codes') }}),

seen as (
    select
        code_id,
        count(*) - count(early_mean) as counted_stays,
        count(early_mean) as valued_stays,
        sum(early_events) filter (where early_mean is not null) as readings
    from {{ ref('int_stay_codes') }}
    where early_events > 0
    group by code_id
),

repeated as (
    select code_id
    from seen
    where readings >= 3 * valued_stays
    order by readings desc, code_id asc
    limit {{ most_repeated }}
),

statistics as (
    select
        code_id,
        'count' as statistic
    from seen
    where counted_stays > 0
    union all
    select
        code_id,
        'mean' as statistic
    from seen
    where valued_stays > 0
    {%- for extreme in ['lowest', 'highest'] %}
    union all
    select
        code_id,
        '{{ extreme }}' as statistic
    from repeated
    {%- endfor %}
),

details as (select coalesce(max(feature_id), 0) as last_id from {{ ref('int_detail_levels') }})

select
    cast(details.last_id + row_number() over (order by codes.code_id, statistics.statistic) as int) as feature_id,
    codes.code_id,
    statistics.statistic,
    codes.domain,
    case when statistics.statistic = 'count' then 'count' else 'number' end as kind,
    -- That a test was sent is a clinician's choice; only its result is the patient's state.
    codes.domain = 'diagnosis' or statistics.statistic <> 'count' as is_state,
    upper(left(codes.domain, 1)) || replace(substr(codes.domain, 2), '_', ' ') || ': '
    || coalesce(nullif(codes.description, codes.code) || ' (' || codes.code || ')', codes.code)
    || coalesce(', ' || codes.unit, '')
    || case when codes.domain = 'measurement' then ', ' || statistics.statistic else '' end as feature
from statistics
inner join codes on statistics.code_id = codes.code_id
cross join details
