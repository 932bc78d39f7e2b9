-- One row per facility, service or provider, DRG family and measure (cost or days): observed over
-- expected, against peers, shrunk by the share of such differences that is chance.
with completed as (
    select * from {{ ref('int_stay_outcomes') }}
    where in_complete_month and not is_cut_short
),

measured as (
    {% for measure, observed in [('cost', 'direct_cost'), ('days', 'days')] %}
    select
        drg_family,
        facility_id,
        service_line,
        provider_id,
        '{{ measure }}' as measure,
        cast({{ observed }} as double) as observed,
        expected_{{ measure }} as expected
    from completed
    where {{ observed }} is not null and expected_{{ measure }} > 0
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
        {{ exact_sum('observed') }} as observed,
        {{ exact_sum('expected') }} as expected,
        {{ exact_sum('observed * observed') }} as observed_squares,
        {{ exact_sum('observed * expected') }} as products,
        {{ exact_sum('expected * expected') }} as expected_squares
    from measured
    group by all
),

entity_cells as ({{ by_entity('cells') }}),

-- Wages and accounting differ between facilities, so services and providers meet their own's level.
with_peers as (
    select
        *,
        cast(sum(cast(observed as decimal(38, 9))) over peers as double)
        / cast(sum(cast(expected as decimal(38, 9))) over peers as double) as peer_ratio,
        sum(stays) over peers as peer_stays
    from entity_cells
    window peers as (partition by level, drg_family, measure, case when level != 'facility' then facility_id end)
),

totals as (
    select
        level,
        entity_id,
        drg_family,
        measure,
        cast(sum(stays) as bigint) as stays,
        {{ exact_sum('observed') }} as observed,
        {{ exact_sum('expected * peer_ratio') }} as expected,
        {{ exact_sum('observed_squares - 2 * peer_ratio * products + power(peer_ratio, 2) * expected_squares') }}
            as squares,
        -- An entity is part of its own peer group: the larger a part, the less it can differ.
        1 - {{ exact_sum('stays * stays / peer_stays') }} / sum(stays) as room
    from with_peers
    where peer_ratio > 0
    group by all
),

gaps as (
    select
        *,
        observed / expected - 1 as gap,
        squares / power(expected, 2) as squares_variance,
        greatest(squares / power(expected, 2) - power(observed / expected - 1, 2) / stays, 0) as own_variance
    from totals
),

noise as (
    select
        *,
        -- One ruinous stay widens its own entity's interval. A few alike by luck do not narrow it.
        greatest(
            own_variance * stays / greatest(stays - 1, 1),
            cast(sum(cast(own_variance * stays * stays as decimal(38, 9))) over family as double)
            / greatest(sum(stays - 1) over family, 1) / stays,
            case when stays < 3 then squares_variance else 1e-6 end
        ) + 1e-9 as chance_variance
    from gaps
    window family as (partition by level, drg_family, measure)
),

spread as (
    select
        level,
        measure,
        greatest(coalesce(
            {{ exact_sum('least(stays, 100) * (gap * gap - room * chance_variance)') }}
            / nullif({{ exact_sum('least(stays, 100) * room') }}, 0), 0
        ), 1e-4) as real_variance
    from noise
    where stays >= 10
    group by level, measure
)

select
    noise.level,
    noise.entity_id,
    noise.drg_family,
    noise.measure,
    noise.stays,
    noise.expected as peer_expected,
    1 + noise.gap / (1 + noise.chance_variance / coalesce(spread.real_variance, 1e-2)) as ratio,
    1.96 / sqrt(1 / noise.chance_variance + 1 / coalesce(spread.real_variance, 1e-2)) as margin
from noise
left join spread on noise.level = spread.level and noise.measure = spread.measure
