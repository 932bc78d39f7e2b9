-- Each practice's use, amount or price by calendar period, in the whole system (a null `place`) and at each facility.
with months as (
    select
        practice,
        coalesce(whole_practices.lever, 'use') as lever,
        facility_id,
        month,
        sum(trends.stays) as stays,
        sum(trends.exposed_stays) as exposed,
        total(quantity) as quantity,
        total(item_cost) as item_cost
    from listed_trends as trends
    inner join listed_practices using (practice_id)
    left join whole_practices using (practice_id)
    -- A family that never has the dearest product is followed by another, which would blur the trend.
    where whole_practices.lever is distinct from 'product' or trends.exposure_name = whole_practices.main_item
    group by all
),

periods as (
    select
        practice,
        facility_id,
        span,
        period_of(month, span) as period,
        case
            when min(lever) in ('use', 'product')
                then if(is_few(sum(exposed)) or is_few(sum(stays - exposed)), null, round(sum(exposed) / sum(stays), 2))
            when sum(exposed) <= 10 then null
            when min(lever) = 'quantity' then figures(total(quantity) / sum(exposed))
            else figures(total(item_cost) / total(quantity))
        end as value
    from months, unnest([3, 6, 12]) as spans (span)
    group by practice, span, period, rollup(facility_id)
),

series as (
    select
        practice,
        facility_id,
        span,
        list(period order by period) as periods,
        list(value order by period) as points,
        avg(cast(value is null as int)) as masked_share
    from periods
    group by all
)

-- Quarters if most can be shown, else half years, else years.
select
    practice,
    entity as place,
    span,
    periods,
    points
from series
left join entities on entities.level = 'facility' and series.facility_id = entities.entity_id
where (facility_id is null or entities.stays > 10) and (masked_share <= 0.25 or span = 12)
qualify span = min(span) over (partition by practice, facility_id)
order by practice, place
