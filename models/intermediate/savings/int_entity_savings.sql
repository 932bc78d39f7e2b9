-- One row per part of a practice and facility, service or provider: its ratio to its peers, and its money.
{{ config(materialized='view') }}

with followed as (select * from {{ ref('int_followed_findings') }}),

-- Money that is no named owner's still has a row.
owners as (
    select
        followed.finding_id,
        followed.attributed_level,
        coalesce(cells.facility_id, 'unknown') as facility_id,
        cells.service_line,
        case when followed.attributed_level = 'provider' then coalesce(cells.owner_id, 'unknown') end as provider_id,
        {% for name in ['stays', 'exposed_stays', 'expected', 'shrunk', 'shrunk_error', 'variable_money'] %}
        cells.{{ name }},
        {% endfor %}
        cells.money
    from {{ ref('item_findings') }} as cells
    inner join followed
        on
            cells.drg_family = followed.drg_family and cells.item_id = followed.item_id
            and (cells.lever = 'price') = followed.is_price
    where cells.is_owner
)

select
    finding_id,
    level,
    entity_id,
    round({{ exact_sum('stays') }}) as stays,
    round({{ exact_sum('exposed_stays') }}) as exposed_stays,
    {{ exact_sum('expected') }} as expected,
    {{ exact_sum('shrunk') }} / nullif({{ exact_sum('expected') }}, 0) as ratio,
    1.96 * {{ exact_sum('shrunk_error') }} / nullif({{ exact_sum('expected') }}, 0) as margin,
    {{ exact_sum('case when level = attributed_level then money else 0 end') }} as money,
    {{ exact_sum('case when level = attributed_level then 1 else 0 end * variable_money') }} as variable_money
from ({{ by_entity('owners') }}) as by_level
group by all
