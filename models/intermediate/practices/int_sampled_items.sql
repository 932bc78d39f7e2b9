-- One row per sampled stay and item that it had: when it was first ordered and by whom, how many, and at what cost.
with items as (select * from {{ ref('int_items') }}),

-- Orders are many and people few, so their ids are cleaned once each.
people as (
    select
        ordered_by,
        case when not {{ is_spelled_as_nobody('ordered_by') }} then {{ clean_id('ordered_by') }} end as person_id
    from (select distinct ordered_by from {{ ref('int_stay_codes') }}) as spellings
),

-- An order with one code and no cost line has one row a stay already, and most are such.
lone_items as (
    select item_id from items
    group by item_id
    having count(*) = 1 and not max(is_billed)
),

orders as (
    select
        stay_codes.stay_id,
        stay_codes.code_id,
        stay_codes.first_hours,
        people.person_id as ordered_by,
        cast(stay_codes.quantity as decimal(18, 4)) as quantity
    from {{ ref('int_stay_codes') }} as stay_codes
    left join people on stay_codes.ordered_by = people.ordered_by
    where stay_codes.is_exposure and stay_codes.domain <> 'supply'
),

had as (
    select
        *,
        false as is_line,
        cast(null as decimal(18, 4)) as direct_cost,
        cast(null as decimal(18, 4)) as variable_cost
    from orders
    where code_id not in (select lone_items.item_id from lone_items)
    union all
    select
        stay_id,
        code_id,
        first_hours,
        null as ordered_by,
        quantity,
        true as is_line,
        direct_cost,
        variable_cost
    from {{ ref('int_stay_cost_lines') }}
    where direct_cost > 0 or direct_cost = 0 and quantity > 0
)

select
    had.stay_id,
    items.item_id,
    -- An order has its hour, and a cost line only its day.
    coalesce(min(case when not had.is_line then had.first_hours end), min(had.first_hours)) as first_hours,
    min(had.ordered_by) as ordered_by,
    -- An item with cost lines is counted in their units, and any other in those of its orders.
    cast(sum(case when had.is_line = items.is_billed then had.quantity end) as double) as quantity,
    cast(sum(had.direct_cost) as double) * min(stays.price_factor) as cost,
    cast(sum(had.variable_cost) as double) * min(stays.price_factor) as variable_cost
from had
inner join items on had.code_id = items.code_id
inner join {{ ref('int_sampled_stays') }} as stays on had.stay_id = stays.stay_id
group by had.stay_id, items.item_id
union all
select
    orders.stay_id,
    lone_items.item_id,
    orders.first_hours,
    orders.ordered_by,
    cast(orders.quantity as double) as quantity,
    null as cost,
    null as variable_cost
from orders
inner join lone_items on orders.code_id = lone_items.item_id
inner join {{ ref('int_sampled_stays') }} as stays on orders.stay_id = stays.stay_id
