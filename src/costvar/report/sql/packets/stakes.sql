-- A service's money at stake, split three ways.
with cells as (
    select
        services.entity,
        observed,
        unnest(['practice', 'lever', 'facility']) as split,
        unnest([practice_id, lever, facility_id]) as id,
        unnest([exposure_name, lever, coalesce(facilities.label, 'No facility given')]) as name,
        lever,
        verdict,
        side_of_concern,
        cheaper_is_worse
    from scorecards
    inner join whole_practices on scorecards.part = whole_practices.practice_id
    inner join entities as services on services.level = 'service' and scorecards.service_line = services.entity_id
    left join entities as facilities on facilities.level = 'facility' and scorecards.facility_id = facilities.entity_id
    where measure = 'money_at_stake'
)

select
    entity,
    split,
    name,
    min(columns(['lever', 'verdict', 'side_of_concern', 'cheaper_is_worse'])),
    money(total(observed)) as money
from cells
group by entity, split, id, name
having money > 0
order by entity asc, split asc, money desc, name asc, id asc
