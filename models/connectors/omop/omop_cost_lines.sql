-- One row per row of cost that has an amount, and one for the rest of each visit's total. A row that would count money
-- twice has a fate. A visit's money may be given whole, by part (a revenue code or a visit_detail), and by event.
{{ config(enabled=connector() == 'omop', materialized='table') }}
{% set of_event = 'partition by domain, event_id, revenue_code' %}

with cost_rows as (
    select
        *,
        cost_id is not null and row_number() over (
            partition by cost_id, domain, event_id, amount order by revenue_code, payer_plan_period_id
        ) > 1 as is_copy,
        case
            when domain = 'visit' and coalesce(revenue_code, '0001') = '0001' then 'whole'
            when domain in ('visit', 'visitdetail') then 'part'
            else 'event'
        end as tier
    from {{ ref('omop_cost_rows') }}
    where amount is not null or is_unreadable
),

-- OMOP has a row for each payer's answer, and each repeats the cost.
payers as (
    select
        *,
        sum(case when not is_copy then amount end) over ({{ of_event }}, payer_plan_period_id) as payer_amount
    from cost_rows
),

judged as (
    select
        *,
        case
            when is_copy then 'repeated'
            when dense_rank() over ({{ of_event }} order by payer_amount desc nulls last, payer_plan_period_id asc) > 1
                then 'second_payer'
            when has_event and encounter_id is null then 'outside_visits'
        end as fate
    from payers
),

sums as (
    select
        encounter_id,
        {% for tier in ['whole', 'part', 'event'] %}
        coalesce(sum(case when tier = '{{ tier }}' then amount end), 0) as {{ tier }}_amount,
        {% endfor %}
        coalesce(max(is_unreadable), false) as is_unreadable
    from judged
    where fate is null and encounter_id is not null
    group by encounter_id
),

parts as (
    select
        *,
        part_amount <> 0 and event_amount <> 0
        and least(abs(part_amount - event_amount), abs(part_amount - whole_amount)) < 1 as parts_hold_events
    from sums
),

details as (
    select
        *,
        case when parts_hold_events then part_amount else part_amount + event_amount end as detail_amount
    from parts
),

-- OMOP does not say whether a visit's row includes the others. It does if it nearly always has room for them, unless
-- ledger_total is the sum of both.
habit as (
    select
        coalesce(avg(case
            when whole_amount = 0 or detail_amount = 0 then null when whole_amount > detail_amount - 1 then 1e0 else 0e0
        end) >= 0.9, false)
        and not coalesce(abs(sum(whole_amount + detail_amount) - {{ setting_sql('ledger_total') }}) < 1, false)
            as wholes_hold_details
    from details
),

visits as (
    select
        details.*,
        habit.wholes_hold_details and details.whole_amount <> 0 as whole_holds_details
    from details
    cross join habit
)

select
    judged.encounter_id,
    judged.cost_id,
    judged.domain,
    judged.tier,
    judged.revenue_code,
    judged.code,
    judged.description,
    judged.quantity / count(*) over (partition by judged.domain, judged.event_id, judged.fate) as quantity,
    judged.amount,
    coalesce(judged.is_unreadable, false) as is_unreadable,
    coalesce(judged.fate, case
        when judged.tier = 'part' and visits.parts_hold_events then 'total'
        when judged.tier = 'whole' and visits.whole_holds_details then 'total'
    end) as fate,
    judged.tier = 'whole' and visits.detail_amount <> 0 and not visits.whole_holds_details as is_added_to_details
from judged
left join visits on judged.encounter_id = visits.encounter_id
union all
select  -- noqa: AL03,LT09
    encounter_id, null, null, 'rest', null, null, null, null,  -- noqa: AL03
    case when whole_holds_details then whole_amount else detail_amount end  -- noqa: AL03
    - event_amount - case when parts_hold_events then 0 else part_amount end,
    is_unreadable, null, false  -- noqa: AL03
from visits
where whole_holds_details or parts_hold_events
