-- An initiative's cost a month against its baseline, in periods of `span` months that are counted from its start.
with months as (
    select
        finding_id,
        month,
        stays,
        baseline_cost,
        actual_cost
    from baseline_months
    union all by name
    select * from realised_savings
),

periods as (
    select
        finding_id,
        span,
        cast(floor(datediff('month', starts_on, month) / span) as int) as period,
        sum(months.stays) > 10 as is_shown,
        total(baseline_cost) / count(*) as baseline,
        total(actual_cost) / count(*) as actual,
        arg_max({ 'saved': cumulative_saving, 'low': cumulative_low, 'high': cumulative_high }, month) as so_far,
        strftime(min(month), '%b %Y') as first_month,
        strftime(max(month), '%b %Y') as last_month
    from months
    inner join initiatives using (finding_id)
    cross join unnest([1, 3, 6]) as spans (span)
    group by finding_id, span, period
),

-- Months if all can be shown, else three at a time, else six.
spans as (
    select
        finding_id,
        span
    from periods
    group by finding_id, span
    having avg(cast(is_shown as int)) >= if(span = 1, 1, 0.75) or span = 6
    qualify span = min(span) over (partition by finding_id)
)

select
    finding_id as id,
    span,
    period,
    first_month,
    last_month,
    case when is_shown then money(baseline) end as baseline,
    case when is_shown then money(actual) end as actual,
    case when is_shown then money(so_far.saved) end as saved,
    case when is_shown then money(so_far.low) end as low,
    case when is_shown then money(so_far.high) end as high
from periods
inner join spans using (finding_id, span)
order by id, period
