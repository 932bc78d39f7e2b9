-- One row: the money at stake in all practices that reviewers have not rejected, and what initiatives have saved.
with parts as (
    select
        practice_id,
        {{ exact_sum("case when verdict = 'accepted' then money_at_stake end") }} as accepted_money,
        {{ exact_sum('money_error') }} as money_error,
        {{ exact_sum('shared_error') }} as shared_error
    from {{ ref('opportunities') }}
    where kind = 'practice'
    group by practice_id
),

-- noqa: disable=RF02
totals as (
    select
        count(*) filter (where verdict is distinct from 'rejected') as practices,
        count(*) filter (where money_at_stake > 0) as practices_with_savings,
        count(*) filter (where verdict = 'rejected') as rejected_practices,
        coalesce({{ exact_sum('money_at_stake') }}, 0) as money,
        {{ exact_sum('variable_money') }} as variable_money,
        coalesce({{ exact_sum('accepted_money') }}, 0) as accepted_money,
        coalesce({{ exact_sum('money_before_review - money_at_stake') }}, 0) as rejected_money,
        -- Each practice has its own error, but all price a day and a complication alike.
        coalesce({{ money_margin(exact_sum('power(money_error, 2)'), exact_sum('shared_error')) }}, 0) as margin
    from {{ ref('practices') }}
    inner join parts using (practice_id)
),

saved as (
    select
        count(*) as initiatives,
        {{ exact_sum('saving') }} as money,
        {{ exact_sum('variable_saving') }} as variable_money,
        {{ exact_sum("case when valued_by = 'estimated effect' then saving end") }} as estimated_money,
        sqrt({{ exact_sum('power(saving_high - saving, 2)') }}) as margin
    from {{ ref('initiatives') }}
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

headline as (
    select
        'money_at_stake' as measure,
        totals.money as money_at_stake,
        greatest(totals.money - totals.margin, 0) as money_low,
        totals.money + totals.margin as money_high,
        totals.variable_money,
        totals.accepted_money,
        totals.rejected_money,
        totals.practices,
        totals.practices_with_savings,
        totals.rejected_practices,
        saved.initiatives,
        saved.money as saved_so_far,
        saved.money - saved.margin as saved_low,
        saved.money + saved.margin as saved_high,
        saved.variable_money as variable_saved,
        saved.estimated_money as estimated_saved,
        latest_year.*
    from totals
    cross join saved
    cross join latest_year
)

{{ labelled('headline') }}
