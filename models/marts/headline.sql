-- One row: the money at stake in all practices that reviewers have not rejected, with its interval.
with practices as (
    select
        opportunities.*,
        savings.money_error,
        savings.selection_discount
    from {{ ref('opportunities') }} as opportunities
    left join {{ ref('int_practice_savings') }} as savings
        on opportunities.finding_id = savings.finding_id and opportunities.verdict is distinct from 'rejected'
    where opportunities.kind = 'practice'
),

totals as (
    select
        count(*) filter (where verdict is distinct from 'rejected') as practices,
        count(*) filter (where money_at_stake > 0) as practices_with_savings,
        count(*) filter (where verdict = 'rejected') as rejected_practices,
        coalesce({{ exact_sum('money_at_stake') }}, 0) as money,
        coalesce({{ exact_sum("case when verdict = 'accepted' then money_at_stake end") }}, 0) as accepted_money,
        coalesce({{ exact_sum('money_before_review - money_at_stake') }}, 0) as rejected_money,
        coalesce({{ exact_sum('selection_discount') }}, 0) as selection_discount,
        coalesce({{ exact_sum('power(money_error, 2)') }}, 0) as variance
    from practices
),

latest_year as (
    select
        min(drg_system) as drg_system,
        min(discharge_month) as first_month,
        max(discharge_month) as last_month,
        count(*) as stays,
        coalesce({{ exact_sum('direct_cost * price_factor') }}, 0) as total_cost
    from {{ ref('int_stay_outcomes') }}
    where in_latest_year
),

-- The practices share one method, so part of their error does not average out. It is larger upward,
-- because every correction works downward and the weakest practices are missed.
margins as (
    select
        1.96 * sqrt(variance + power(money / 20, 2)) as below,
        1.96 * sqrt(variance + power(money / 10, 2)) + selection_discount as above
    from totals
),

headline as (
    select
        'money_at_stake' as measure,
        totals.money as money_at_stake,
        greatest(totals.money - margins.below, 0) as money_low,
        totals.money + margins.above as money_high,
        totals.accepted_money,
        totals.rejected_money,
        totals.practices,
        totals.practices_with_savings,
        totals.rejected_practices,
        latest_year.*
    from totals
    cross join margins
    cross join latest_year
)

{{ labelled('headline') }}
