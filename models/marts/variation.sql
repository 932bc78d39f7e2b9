-- One row per facility, service or provider and DRG family: observed against expected cost and days.
with entity_stays as ({{ by_entity(ref('int_stay_outcomes')) }}),

totals as (
    select
        level,
        entity_id,
        drg_family,
        count(*) as stays,
        cast(sum(direct_cost) as double) as observed_cost,
        {{ exact_sum('expected_cost') }} as expected_cost,
        {{ exact_sum('days') }} as observed_days,
        {{ exact_sum('case when days is not null then expected_days end') }} as expected_days
    from entity_stays
    group by level, entity_id, drg_family
),

compared as (
    select
        totals.*,
        families.family_name,
        coalesce(cost.stays, 0) as compared_stays,
        {% for measure in ['cost', 'days'] %}
        {{ measure }}.ratio as {{ measure }}_ratio,
        case when {{ measure }}.ratio is not null then greatest({{ measure }}.ratio - {{ measure }}.margin, 0) end
            as {{ measure }}_ratio_low,
        {{ measure }}.ratio + {{ measure }}.margin as {{ measure }}_ratio_high,
        case
            when {{ measure }}.stays <= 10 then 'none'
            when {{ measure }}.ratio - {{ measure }}.margin > 1 then 'high'
            when {{ measure }}.ratio + {{ measure }}.margin < 1 then 'low'
            else 'none'
        end as {{ measure }}_outlier,
        {% endfor %}
        case
            when totals.level = 'facility' then 'All facilities'
            else 'Peers at the same facility'
        end as compared_with,
        case
            when totals.level = 'facility'
                then 'Wages and accounting differ between facilities, so this cost need not reflect care.'
        end as caveat
    from totals
    inner join {{ ref('int_drg_families') }} as families on totals.drg_family = families.drg_family
    {% for measure in ['cost', 'days'] %}
    left join {{ ref('int_entity_ratios') }} as {{ measure }}
        on
            totals.level = {{ measure }}.level
            and totals.entity_id = {{ measure }}.entity_id
            and totals.drg_family = {{ measure }}.drg_family
            and {{ measure }}.measure = '{{ measure }}'
    {% endfor %}
)

{{ labelled('compared') }}
