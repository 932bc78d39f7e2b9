-- One row per usable stay, cost category and item, net of credits. A grouped item goes by its group's name.
with costs as (
    select * from {{ ref('stg_costs') }}
    where line_kind = 'cost'
),

supplies as (
    select * from {{ ref('stg_codes') }}
    where domain = 'supply'
)

select
    stays.stay_id,
    costs.cost_category,
    supplies.code as item_code,
    supplies.code_id,
    cast(sum(coalesce(estimates.direct_cost, costs.direct_cost)) as decimal(18, 4)) as direct_cost,
    cast(sum(costs.variable_cost) as decimal(18, 4)) as variable_cost,
    cast(sum(costs.quantity) as decimal(18, 4)) as quantity,
    min({{ clean_label('costs.item_group') }}) as item_group,
    min({{ days_between('stays.admitted_at', 'costs.first_service_date') }} * 24) as first_hours
from costs
inner join {{ ref('int_bills') }} as matches on costs.bill = matches.bill
inner join {{ ref('int_usable_stays') }} as stays on matches.stay_key = stays.encounter_id
left join supplies on costs.item_code = supplies.spelled_code
left join {{ ref('int_estimated_costs') }} as estimates
    on
        costs.bill = estimates.bill and costs.line_kind = estimates.line_kind
        and costs.cost_category is not distinct from estimates.cost_category
        and costs.item_code is not distinct from estimates.item_code
group by all
