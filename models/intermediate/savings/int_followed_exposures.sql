-- One row per followed finding and stay of its family, unless it is not known whether the stay had the item.
with followed as (select * from {{ ref('int_followed_findings') }}),

exposed as (
    select
        stay_codes.stay_id,
        items.item_id,
        coalesce(
            min(case when items.domain != 'supply' then stay_codes.first_hours end), min(stay_codes.first_hours)
        ) as first_hours
    from {{ ref('int_stay_codes') }} as stay_codes
    inner join {{ ref('int_items') }} as items on stay_codes.code_id = items.code_id
    where items.item_id in (select followed.item_id from followed)
    group by stay_codes.stay_id, items.item_id
),

billed as (
    select
        lines.stay_id,
        items.item_id,
        sum(lines.quantity) as quantity,
        sum(lines.direct_cost) as item_cost
    from {{ ref('int_stay_cost_lines') }} as lines
    inner join {{ ref('int_items') }} as items on lines.code_id = items.code_id
    where items.item_id in (select followed.item_id from followed)
    group by lines.stay_id, items.item_id
)

select
    followed.finding_id,
    stays.stay_id,
    exposed.stay_id is not null as is_exposed,
    exposed.first_hours,
    billed.quantity,
    billed.item_cost
from followed
inner join {{ ref('int_stay_outcomes') }} as stays on followed.drg_family = stays.drg_family
left join exposed on stays.stay_id = exposed.stay_id and followed.item_id = exposed.item_id
left join billed on stays.stay_id = billed.stay_id and followed.item_id = billed.item_id
left join {{ ref('int_missing_feeds') }} as gaps on stays.stay_id = gaps.stay_id and followed.feed = gaps.domain
where gaps.stay_id is null
