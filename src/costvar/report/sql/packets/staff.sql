-- A service's providers: their cost and days against their facility's, and their part of the service's money.
with stakes as (
    select
        service_line,
        provider_id,
        exposure_name,
        total(observed) as money
    from scorecards
    inner join practices on scorecards.part = practices.practice_id
    where measure = 'money_at_stake'
    group by service_line, provider_id, practice_id, exposure_name
),

totals as (
    select
        service_line,
        provider_id,
        total(money) as money,
        first(exposure_name order by money desc, exposure_name asc) as largest
    from stakes
    group by service_line, provider_id
)

select
    services.entity,
    providers.label,
    money(coalesce(money, 0), digits := 2) as money,
    largest,
    {
        'ratio': round(cost_ratio, 2), 'low': round(cost_ratio_low, 2), 'high': round(cost_ratio_high, 2),
        'side': cost_outlier
    } as cost,
    {
        'ratio': round(days_ratio, 2), 'low': round(days_ratio_low, 2), 'high': round(days_ratio_high, 2),
        'side': days_outlier
    } as days
from members
inner join entities as services on members.place = services.entity and services.level = 'service'
inner join entities as providers on members.entity = providers.entity and providers.level = 'provider'
left join totals on services.entity_id = totals.service_line and providers.entity_id = totals.provider_id
left join variation
    on
        variation.level = 'provider' and providers.entity_id = variation.entity_id
        and is_all_families and compared_stays > 10
where providers.stays > 10
order by services.entity asc, money desc, providers.label asc
