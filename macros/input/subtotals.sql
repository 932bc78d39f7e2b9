{# One row per bill that has a possible total: whether its amounts add up as they would with subtotals among them. #}
{% macro subtotal_sums(cost_rows) -%}
-- The lines of each bill that has a possible total, apart from those that are called so.
with items as (
    select
        bill,
        sum(direct_cost) as bill_cost,
        sum(case when not may_be_total then direct_cost end) as plain_cost,
        count(case when not may_be_total then 1 end) as plain_lines,
        max(case when may_be_total then direct_cost end) as largest_total,
        0.005 * count(*) as rounding
    from {{ cost_rows }}
    where
        not is_called_total and bill in (
            select labelled.bill from {{ cost_rows }} as labelled
            where labelled.may_be_total or labelled.is_called_total
        )
    group by bill
)

select
    *,
    -- One level of subtotals doubles a bill, and two treble it.
    least(abs(bill_cost - 2 * plain_cost), abs(bill_cost - 3 * plain_cost)) <= rounding as all_add_up,
    abs(bill_cost - 2 * largest_total) <= rounding as largest_adds_up
from items
{%- endmacro %}
