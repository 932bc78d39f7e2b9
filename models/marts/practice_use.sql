-- One row per followed finding and facility, service or provider: its use in the latest year.
with followed as (select * from {{ ref('int_followed_findings') }}),

cells as (
    select
        exposures.finding_id,
        stays.facility_id,
        stays.service_line,
        stays.provider_id,
        count(*) filter (where stays.in_latest_year) as stays,
        count(*) filter (where stays.in_latest_year and exposures.is_exposed) as exposed_stays,
        count(*) as all_stays,
        count(*) filter (where exposures.is_exposed) as all_exposed_stays,
        sum(exposures.quantity) as all_quantity
    from {{ ref('int_followed_exposures') }} as exposures
    inner join {{ ref('int_stay_outcomes') }} as stays on exposures.stay_id = stays.stay_id
    where stays.in_complete_month
    group by all
),

counted as (
    select
        finding_id,
        level,
        entity_id,
        nullif(sum(stays), 0) as stays,
        case when sum(stays) > 0 then sum(exposed_stays) end as exposed_stays,
        sum(all_stays) as all_stays,
        sum(all_exposed_stays) as all_exposed_stays,
        sum(all_quantity) as all_quantity
    from ({{ by_entity('cells') }}) as by_level
    group by all
),

peers as (
    select
        finding_id,
        1e0 * sum(exposed_stays) / nullif(sum(stays), 0) as peer_rate
    from cells
    group by finding_id
),

joined as (
    select
        finding_id,
        level,
        entity_id,
        cast(coalesce(counted.stays, modelled.stays) as bigint) as stays,
        cast(coalesce(counted.exposed_stays, modelled.exposed_stays) as bigint) as exposed_stays,
        cast(coalesce(counted.all_stays, modelled.stays) as bigint) as all_stays,
        cast(coalesce(counted.all_exposed_stays, modelled.exposed_stays) as bigint) as all_exposed_stays,
        cast(counted.all_quantity as double) as all_quantity,
        modelled.expected,
        modelled.ratio,
        case when modelled.ratio is not null then greatest(modelled.ratio - modelled.margin, 0) end as ratio_low,
        modelled.ratio + modelled.margin as ratio_high,
        coalesce(modelled.money, 0) as money,
        modelled.variable_money
    from counted
    full join {{ ref('int_entity_savings') }} as modelled using (finding_id, level, entity_id)
),

rates as (
    select
        joined.finding_id,
        followed.practice_id,
        followed.lever,
        followed.drg_family,
        followed.domain,
        followed.exposure_code,
        followed.exposure_name,
        joined.level,
        joined.entity_id,
        joined.level = followed.attributed_level as is_attributed,
        joined.stays,
        joined.exposed_stays,
        case when followed.lever = 'use' then joined.expected end as expected_exposed_stays,
        cast(joined.exposed_stays as double) / nullif(joined.stays, 0) as use_rate,
        {% for name, ratio in [('shrunk_rate', 'ratio'), ('rate_low', 'ratio_low'), ('rate_high', 'ratio_high')] %}
        joined.{{ ratio }},
        case when followed.lever = 'use' and joined.ratio >= 0 then least(peers.peer_rate * joined.{{ ratio }}, 1) end
            as {{ name }},
        {% endfor %}
        peers.peer_rate,
        case when followed.verdict = 'rejected' then 0 else joined.money end as money_at_stake,
        case when followed.verdict = 'rejected' then 0 else joined.variable_money end as variable_money,
        joined.all_stays,
        joined.all_exposed_stays,
        joined.all_quantity
    from joined
    inner join followed on joined.finding_id = followed.finding_id
    left join peers on joined.finding_id = peers.finding_id
    where joined.stays > 0 or joined.money > 0
)

{{ labelled('rates') }}
