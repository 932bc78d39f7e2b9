-- Use and cost by period, counted back from the latest complete month, so that no date is needed.
with months as (
    select
        *,
        max(month) over () as latest,
        datediff('month', month, latest) as months_ago
    from listed_trends
    inner join listed_findings using (finding_id)
),

periods as (
    select
        finding_id,
        span,
        months_ago // span * span as months_ago,
        min(datediff('month', starts_on, latest)) as started_months_ago,
        sum(stays) as all_stays,
        sum(exposed_stays) as exposed,
        sum(cast(item_cost as decimal(28, 4))) as item_cost,
        is_few(exposed) or is_few(all_stays - exposed) as is_masked,
        sum(cast(observed_cost as decimal(28, 4))) / nullif(sum(cast(expected_cost as decimal(28, 4))), 0) as ratio
    from months, unnest([3, 6, 12]) as spans (span)
    group by finding_id, span, months_ago // span * span
),

-- Quarters if most can be shown, else half years, else years.
spans as (
    select
        finding_id,
        span
    from periods
    group by finding_id, span
    having avg(cast(is_masked as int)) <= 0.25 or span = 12
    qualify span = min(span) over (partition by finding_id)
)

select
    finding_id,
    span,
    months_ago,
    started_months_ago,
    case when not is_masked then to_step(exposed / all_stays, 0.02) end as use,
    case when is_masked then if(exposed * 2 < all_stays, 'few had it', 'few went without') end as masked,
    case when exposed > 10 then figures(item_cost / exposed, digits := 2) end as item_cost,
    round(ratio, 2) as cost_ratio
from periods
inner join spans using (finding_id, span)
where all_stays > 10
order by finding_id asc, months_ago desc
