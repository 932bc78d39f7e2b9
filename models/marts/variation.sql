-- One row per facility, service or provider and DRG family, and one for all its families: observed against expected.
-- noqa: disable=RF02
with entity_stays as ({{ by_entity(ref('int_stay_outcomes')) }}),

totals as (
    select
        level,
        entity_id,
        is_all_families,
        if(is_all_families, 'all', drg_family) as drg_family,
        count(*) as stays,
        max(is_chosen_by_outcome) as is_chosen_by_outcome,
        cast(sum(direct_cost) as double) as observed_cost,
        {{ exact_sum('expected_cost') }} as expected_cost,
        {{ exact_sum('days') }} as observed_days,
        {{ exact_sum('case when days is not null then expected_days end') }} as expected_days
    from entity_stays
    cross join {{ and_all_families() }}
    group by all
),

period as (
    select
        min(discharge_month) as first_month,
        max(discharge_month) as last_month
    from {{ ref('int_stay_outcomes') }}
),

compared as (
    select
        {% for name in [
            'level', 'entity_id', 'drg_family', 'stays', 'observed_cost', 'expected_cost', 'observed_days',
            'expected_days'
        ] %}
        totals.{{ name }},
        {% endfor %}
        if(totals.is_all_families, 'All DRG families', families.family_name) as family_name,
        coalesce(peers.stays, 0) as compared_stays,
        {% for measure in ['cost', 'days'] %}
        {{ measure }}.ratio as {{ measure }}_ratio,
        {{ measure }}.ratio_low as {{ measure }}_ratio_low,
        {{ measure }}.ratio_high as {{ measure }}_ratio_high,
        coalesce(case when not peers.is_alone then {{ measure }}.outlier end, 'none') as {{ measure }}_outlier,
        {% endfor %}
        case
            when peers.stays is null then 'No one'
            when totals.level = 'facility' then 'All facilities'
            when totals.level = 'provider' then 'Peers at the same facility'
            when peers.is_alone then 'Expected cost, at the level of other services at the facility'
            else 'Other services at the same facility'
        end as compared_with,
        case
            when totals.level = 'facility'
                then 'Wages and accounting differ between facilities, so this cost need not reflect care.'
            when totals.level = 'provider' and totals.is_chosen_by_outcome
                then 'This provider seems to take over stays because of how they turn out, so is compared with no one.'
            when peers.is_alone
                then 'No other service treats most of these patients, so their stays set their own expected cost.'
        end as caveat,
        totals.is_all_families,
        period.first_month,
        period.last_month,
        (cost.ratio - 1) * peers.expected as excess_cost,
        (days.ratio - 1) * day_peers.expected as excess_days
    from totals
    cross join period
    left join {{ ref('int_drg_families') }} as families on totals.drg_family = families.drg_family
    {% for alias, model, measure in [
        ('peers', 'int_entity_totals', 'cost'), ('day_peers', 'int_entity_totals', 'days'),
        ('cost', 'entity_ratios', 'cost'), ('days', 'entity_ratios', 'days'),
    ] %}
    left join {{ ref(model) }} as {{ alias }}
        on
            totals.level = {{ alias }}.level
            and totals.entity_id = {{ alias }}.entity_id
            and totals.drg_family = {{ alias }}.drg_family
            and totals.is_all_families = {{ alias }}.is_all_families
            and {{ alias }}.measure = '{{ measure }}'
    {% endfor %}
)

{{ labelled('compared') }}
