-- One row per facility, service or provider and DRG family: observed against expected cost and days.
with entity_stays as ({{ by_entity(ref('int_stay_outcomes')) }}),

totals as (
    select
        level,
        entity_id,
        drg_family,
        count(*) as stays,
        max(is_chosen_by_outcome) as is_chosen_by_outcome,
        cast(sum(direct_cost) as double) as observed_cost,
        {{ exact_sum('expected_cost') }} as expected_cost,
        {{ exact_sum('days') }} as observed_days,
        {{ exact_sum('case when days is not null then expected_days end') }} as expected_days
    from entity_stays
    group by level, entity_id, drg_family
),

compared as (
    select
        {% for name in [
            'level', 'entity_id', 'drg_family', 'stays', 'observed_cost', 'expected_cost', 'observed_days',
            'expected_days'
        ] %}
        totals.{{ name }},
        {% endfor %}
        families.family_name,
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
                then 'No other service treats this family, so its stays set their own expected cost.'
        end as caveat
    from totals
    inner join {{ ref('int_drg_families') }} as families on totals.drg_family = families.drg_family
    {% for alias, model, measure in [
        ('peers', 'int_entity_totals', 'cost'), ('cost', 'entity_ratios', 'cost'), ('days', 'entity_ratios', 'days')
    ] %}
    left join {{ ref(model) }} as {{ alias }}
        on
            totals.level = {{ alias }}.level
            and totals.entity_id = {{ alias }}.entity_id
            and totals.drg_family = {{ alias }}.drg_family
            and {{ alias }}.measure = '{{ measure }}'
    {% endfor %}
)

{{ labelled('compared') }}
