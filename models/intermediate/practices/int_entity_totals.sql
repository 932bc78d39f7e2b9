-- One row per facility, service or provider, DRG family (or all) and measure (cost or days): what was observed, and
-- what peers would have had for the same patients. One ruinous stay counts for at most five times what was expected.
-- noqa: disable=RF02
with measured as (
    {% for measure, observed in [('cost', 'direct_cost'), ('days', 'days')] %}
    select
        drg_family,
        facility_id,
        service_line,
        case when not is_chosen_by_outcome then provider_id end as provider_id,
        '{{ measure }}' as measure,
        least(cast({{ observed }} as double), 5 * expected_{{ measure }}) as observed,
        expected_{{ measure }} as expected
    from {{ ref('int_stay_outcomes') }}
    where in_complete_month and not is_cut_short and {{ observed }} is not null and expected_{{ measure }} > 0
    {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- Stays are summed first, so nothing below grows with their number.
cells as (
    select
        drg_family,
        facility_id,
        service_line,
        provider_id,
        measure,
        count(*) as stays,
        sum(cast(observed as decimal(38, 9))) as observed,
        sum(cast(expected as decimal(38, 9))) as expected,
        {{ exact_sum('observed * observed') }} as observed_squares,
        {{ exact_sum('observed * expected') }} as products,
        {{ exact_sum('expected * expected') }} as expected_squares
    from measured
    group by all
),

entity_cells as ({{ by_entity('cells') }}),

{% set place = "level, measure, case when level != 'facility' then facility_id end" %}
-- Wages and accounting differ between facilities, so services and providers meet their own facility's level.
with_sums as (
    select
        *,
        {% for name in ['stays', 'observed', 'expected'] %}
        cast(sum({{ name }}) over family as double) as family_{{ name }},
        cast(sum({{ name }}) over family - sum({{ name }}) over own_family as double) as other_{{ name }},
        cast(sum({{ name }}) over place - sum({{ name }}) over own_place as double) as elsewhere_{{ name }},
        {% endfor %}
        sum(stays) over own_family as own_stays
    from entity_cells
    window
        family as (partition by {{ place }}, drg_family),
        own_family as (partition by {{ place }}, drg_family, entity_id),
        place as (partition by {{ place }}),
        own_place as (partition by {{ place }}, entity_id)
),

-- A service often has a whole family to itself, so it is never among its own peers.
with_peers as (
    select
        *,
        level = 'service' and other_stays <= 10 as is_alone,
        case
            when level != 'service' then family_observed / family_expected
            when other_stays > 10 then other_observed / other_expected
            else elsewhere_observed / nullif(elsewhere_expected, 0)
        end as peer_ratio,
        -- Chance parts an entity less from peers that include it, and more from a few others.
        case
            when level != 'service' then 1 - own_stays / family_stays
            else 1 + own_stays / case when other_stays > 10 then other_stays else nullif(elsewhere_stays, 0) end
        end as room
    from with_sums
)

select
    level,
    entity_id,
    is_all_families,
    if(is_all_families, 'all', drg_family) as drg_family,
    measure,
    2 * sum(if(is_alone, stays, 0)) > sum(stays) as is_alone,
    cast(sum(stays) as bigint) as stays,
    {{ exact_sum('observed') }} as observed,
    {{ exact_sum('expected * peer_ratio') }} as expected,
    {{ exact_sum('power(peer_ratio, 2) * expected_squares') }} as expected_squares,
    {{ exact_sum('observed_squares - 2 * peer_ratio * products + power(peer_ratio, 2) * expected_squares') }}
        as squares,
    {{ exact_sum('stays * room') }} / sum(stays) as room
from with_peers
cross join {{ and_all_families() }}
where peer_ratio > 0 and room > 0
group by all
