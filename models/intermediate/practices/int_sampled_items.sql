-- One row per sampled stay and item that it had: when it was first ordered and by whom, how many, and at what cost.
with items as (select * from {{ ref('int_items') }}),

-- Orders are many and people few, so their ids are cleaned once each.
people as (
    select
        ordered_by,
        case when not {{ is_spelled_as_nobody('ordered_by') }} then {{ clean_id('ordered_by') }} end as person_id
    from (select distinct ordered_by from {{ ref('int_stay_codes') }}) as spellings
),

had as (
    select
        stay_id,
        code_id,
        false as is_line,
        first_hours,
        ordered_by,
        cast(quantity as decimal(18, 4)) as quantity,
        cast(null as decimal(18, 4)) as direct_cost,
        cast(null as decimal(18, 4)) as variable_cost
    from {{ ref('int_stay_codes') }}
    where is_exposure and domain <> 'supply'
    union all
    select
        stay_id,
        code_id,
        true as is_line,
        first_hours,
        null as ordered_by,
        quantity,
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
    min(people.person_id) as ordered_by,
    -- An item with cost lines is counted in their units, and any other in those of its orders.
    cast(sum(case when had.is_line = items.is_billed then had.quantity end) as double) as quantity,
    cast(sum(had.direct_cost) as double) * min(stays.price_factor) as cost,
    cast(sum(had.variable_cost) as double) * min(stays.price_factor) as variable_cost
from had
inner join items on had.code_id = items.code_id
inner join {{ ref('int_sampled_stays') }} as stays on had.stay_id = stays.stay_id
left join people on had.ordered_by = people.ordered_by
group by had.stay_id, items.item_id
