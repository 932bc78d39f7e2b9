-- One row per stay and item, and one for the money that is on no line. An item is a revenue code and any HCPCS code.
{{ config(enabled=connector() == 'tuva', materialized='table') }}

with bills as (
    select * from {{ ref('tuva_stay_bills') }}
    where not is_second_payer and not is_partial
),

lines as (
    select
        bills.encounter_id,
        lines.revenue_code,
        nullif(concat_ws(' ', lines.revenue_code, lines.hcpcs_code), '') as item_code,
        lines.own_amount as amount,
        -- A credit takes its units back. Some payers write 0 for units that they do not keep.
        case
            when coalesce(nullif(lines.own_amount, 0), lines.amount) < 0
                then -abs(coalesce(nullif(lines.service_unit_quantity, 0), 1))
            else coalesce(nullif(lines.service_unit_quantity, 0), 1)
        end as quantity
    from {{ ref('tuva_bill_lines') }} as lines
    inner join bills on lines.bill = bills.bill
    where not lines.is_repeat and lines.revenue_code is distinct from '0001'
),

items as (
    select
        encounter_id,
        revenue_code,
        item_code,
        coalesce(sum(amount), 0) as amount,
        sum({{ as_decimal('least(greatest(quantity, -1e9), 1e9)', 4) }}) as quantity
    from lines
    where item_code is not null
    group by encounter_id, revenue_code, item_code
),

itemised as (
    select
        encounter_id,
        sum(amount) as amount
    from items
    group by encounter_id
),

stays as (
    select
        encounter_id,
        sum(bill_amount) as amount,
        max(is_unreadable) as is_unreadable
    from bills
    group by encounter_id
)

select
    items.encounter_id,
    items.item_code as line_id,
    {{ revenue_category('items.revenue_code') }} as cost_category,
    items.item_code,
    concat_ws(' ', {{ revenue_category('items.revenue_code') }}, items.item_code) as description,
    items.quantity,
    {{ amount_or_unreadable('items.amount', 'false') }} as direct_cost
from items
inner join stays on items.encounter_id = stays.encounter_id
where stays.amount is not null
union all
select
    stays.encounter_id,
    'rest' as line_id,
    'Not itemised' as cost_category,
    null as item_code,
    null as description,
    null as quantity,
    {{ amount_or_unreadable('stays.amount - coalesce(itemised.amount, 0)', 'stays.is_unreadable') }} as direct_cost
from stays
left join itemised on stays.encounter_id = itemised.encounter_id
where stays.is_unreadable or stays.amount is distinct from itemised.amount
