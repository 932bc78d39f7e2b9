-- Whose days and cost are clearly above what their patients predict, over all their stays. Days come first, because
-- wages and accounting do not move them. The command's summary reads it too.
with measures as (
    select
        level,
        unnest(['cost', 'days']) as measure,
        unnest([cost_outlier, days_outlier]) as side,
        unnest([excess_cost, excess_days]) as excess
    from variation
    where is_all_families and compared_stays > 10
)

select
    level,
    measure,
    count(excess) as compared,
    count(*) filter (side = 'high') as high,
    money(total(if(side = 'high', excess, 0))) as excess
from measures
group by level, measure
having high > 0
order by measure desc, level asc
