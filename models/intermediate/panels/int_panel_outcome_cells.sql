-- One row per hospital panel, entity, period and outcome. The outcomes are in panel_outcomes().
with stays as (select * from {{ ref('int_panel_members') }}),

complicated as (
    select distinct stay_id from {{ ref('int_stay_codes') }}
    where is_complication
),

facts as (
    select
        facts.*,
        expected.expected_cost,
        expected.expected_days,
        complicated.stay_id is not null as is_complicated
    from {{ ref('int_usable_stays') }} as facts
    inner join {{ ref('int_expected_costs') }} as expected on facts.stay_id = expected.stay_id
    left join complicated on facts.stay_id = complicated.stay_id
),

measures as (
    {% for variable, (observed, expected) in panel_outcomes().items() %}
    {{ 'union all' if not loop.first }}
    select
        stay_id,
        '{{ variable }}' as variable,
        cast({{ observed }} as double) as observed,
        cast({{ expected }} as double) as expected
    from facts
    {% endfor %}
),

-- One catastrophic stay should not decide a provider's quarter.
totals as (
    select
        stays.panel_id,
        stays.entity_id,
        stays.peers,
        stays.period,
        measures.variable,
        sum({{ as_decimal('least(measures.observed, ' ~ panel_limits().stay_ratio ~ ' * measures.expected)', 4) }})
            as observed,
        sum({{ as_decimal('measures.expected', 4) }}) as expected
    from stays
    inner join measures on stays.stay_id = measures.stay_id
    where measures.observed is not null and measures.expected > 0.001
    group by all
),

-- What happened to a whole facility in a period is no evidence about any of its providers.
levelled as (
    select
        *,
        cast(sum(observed) over (partition by panel_id, variable, period, peers) as double)
        / cast(sum(expected) over (partition by panel_id, variable, period, peers) as double)
        - cast(sum(observed) over (partition by panel_id, variable, period) as double)
        / cast(sum(expected) over (partition by panel_id, variable, period) as double) as peer_excess
    from totals
)

select
    panel_id,
    entity_id,
    period,
    variable,
    cast(sum(cast(observed - expected * peer_excess as decimal(18, 6))) as double) / cast(sum(expected) as double)
        as value
from levelled
group by panel_id, entity_id, period, variable
