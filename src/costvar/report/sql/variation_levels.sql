select
    level,
    count(*) filter (compared_stays > 10) as compared,
    count(*) filter (cost_outlier <> 'none') as differing,
    max(compared_with) filter (compared_stays > 10) as compared_with,
    max(caveat) filter (level = 'facility') as caveat
from variation
group by level
having count(distinct entity_id) > 1 and compared > 0
order by list_position(['provider', 'facility', 'service'], level)
