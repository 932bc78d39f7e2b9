-- One row per practice that could save money, before any verdict.
{{ config(materialized='view') }}

with entity_savings as (
    select
        *,
        row_number() over (partition by finding_id order by round(movable_stays, 6) desc, entity_id asc) as place
    from {{ ref('int_entity_savings') }}
),

summed as (
    select
        finding_id,
        min(entity_id) filter (where place = 1 and money > 0) as top_entity_id,
        {{ exact_sum('movable_stays') }} as movable_stays,
        round({{ exact_sum('money') }}, 2) as money,
        {{ exact_sum('selection_discount') }} as selection_discount,
        -- All share one estimate of cost, but each has its own rate.
        sqrt(power({{ exact_sum('error_from_cost') }}, 2) + {{ exact_sum('power(error_from_rate, 2)') }})
            as money_error
    from entity_savings
    group by finding_id
)

select
    *,
    greatest(money - 1.96 * money_error, 0) as money_low,
    money + selection_discount + 1.96 * money_error as money_high
from summed
