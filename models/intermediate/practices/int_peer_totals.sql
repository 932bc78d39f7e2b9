-- One row per facility, service, provider, measure and cost category: what was observed, and what peers would have had.
{% set cell = 'facility_id, service_line, provider_id' %}

with stays as (
    select
        *,
        -- Peers are at any facility: a provider's own often has just one, whose figures would be no secret.
        concat_ws(chr(31), drg_family, if(is_chosen_by_outcome, 'apart', '')) as colleagues,
        -- One ruinous stay counts for at most five times what was expected, as in int_entity_totals.
        least(1, 5 * expected_cost / cast(direct_cost as double)) as counted_share,
        concat_ws(chr(31), drg_family, cast(
            floor(2.999e0 * percent_rank() over (partition by drg_family order by round(expected_cost, 2))) as string
        )) as like_patients
    from {{ ref('int_stay_outcomes') }}
    where in_complete_month
),

{#- Each measure's peers, its value, what that is taken to be in proportion to, and the stays that count. #}
{% set measures = {
    'cost': ('colleagues', 'null', 'expected_cost', 'not is_cut_short and expected_cost > 0'),
    'days': (
        'colleagues', 'least(days, 5 * expected_days)', 'expected_days',
        'not is_cut_short and days is not null and expected_days > 0'
    ),
    'expected_cost': ('colleagues', 'expected_cost', '1', 'expected_cost is not null'),
    'expected_days': ('colleagues', 'expected_days', '1', 'expected_days is not null'),
} %}
{% for outcome in ['death', 'complication', 'facility_discharge', 'readmission'] %}
{% set had = 'has_' ~ outcome %}
{% do measures.update({outcome: ('like_patients', 'cast(' ~ had ~ ' as int)', '1', had ~ ' is not null')}) %}
{% endfor %}
cells as (
    {% for measure, (peers, value, base, counts) in measures.items() %}
    {{ 'union all' if not loop.first }}
    select
        {{ cell }},
        '{{ measure }}' as measure,
        {{ peers }} as peers,
        count(*) as stays,
        {{ exact_sum(value) }} as observed,
        {{ exact_sum(base) }} as base
    from stays
    where {{ counts }}
    group by {{ cell }}, {{ peers }}
    {% endfor %}
),

parts as (
    select
        {{ cell }},
        measure,
        peers,
        cast(null as string) as part,
        observed
    from cells
    where measure != 'cost'
    union all
    select
        stays.facility_id,
        stays.service_line,
        stays.provider_id,
        'cost' as measure,
        stays.colleagues as peers,
        nullif(lines.cost_category, '') as part,
        {{ exact_sum('lines.direct_cost * stays.counted_share') }} as observed
    from {{ ref('int_stay_cost_lines') }} as lines
    inner join stays on lines.stay_id = stays.stay_id
    where not stays.is_cut_short and stays.expected_cost > 0
    group by all
),

peer_groups as (
    select
        measure,
        peers,
        count(distinct provider_id) as providers,
        {{ exact_sum('base') }} as base
    from cells
    group by all
),

peer_parts as (
    select
        measure,
        peers,
        part,
        {{ exact_sum('observed') }} as observed
    from parts
    group by all
),

both_sides as (
    select {{ cell }}, measure, part, 0 as stays, 0 as shared_stays, observed, 0 as expected  -- noqa: LT09
    from parts
    union all
    select
        {{ cell }},
        measure,
        peer_parts.part,
        cells.stays,
        if(peer_groups.providers > 2, cells.stays, 0) as shared_stays,
        0 as observed,
        cells.base * peer_parts.observed / peer_groups.base as expected
    from cells
    inner join peer_groups using (measure, peers)
    inner join peer_parts using (measure, peers)
)

select
    {{ cell }},
    measure,
    part,
    cast(sum(stays) as bigint) as stays,
    cast(sum(shared_stays) as bigint) as shared_stays,
    {{ exact_sum('observed') }} as observed,
    {{ exact_sum('expected') }} as expected
from both_sides
group by all
