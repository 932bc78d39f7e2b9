-- A fate of 1-10 stays or cost lines shows no money, and is left out of the totals behind the shares.
-- `cost_share` is of the whole input, and the other two are of the stays that were there to be scored.
with lines as (
    select
        check_name as reason,
        sum(row_count) as lines
    from data_quality
    group by check_name
),

fates as (
    select
        *,
        coalesce(nullif(stays, 0), lines, 1) <= 10 as is_masked,
        is_wanted(reason) as is_wanted,
        is_wanted(reason) and not is_masked as is_counted
    from reconciliation
    left join lines using (reason)
    where stays > 0 or direct_cost <> 0
)

select
    reason,
    is_wanted,
    about(stays) as stays,
    case when not is_masked then figures(direct_cost) end as cost,
    case when not is_masked then round(direct_cost / sum(abs(direct_cost)) filter (not is_masked) over (), 3) end
        as cost_share,
    case when is_counted then round(fates.stays / sum(fates.stays) filter (is_counted) over (), 2) end
        as wanted_stay_share,
    case when is_counted then round(direct_cost / sum(abs(direct_cost)) filter (is_counted) over (), 3) end
        as wanted_cost_share
from fates
order by reason = 'scored' desc, about(fates.stays) desc nulls last, reason
