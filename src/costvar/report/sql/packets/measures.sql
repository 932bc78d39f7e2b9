-- A provider's average stay beside their peers'.
-- A stay counts in each of its cost categories, so the largest of them has all the stays.
with cells as (
    select
        provider_id,
        measure,
        max(stays) as stays,
        total(observed) as observed,
        total(expected) as expected
    from scorecards
    where measure in ('cost', 'days', 'expected_cost', 'expected_days')
    group by provider_id, measure, facility_id, service_line
)

select
    entity,
    measure,
    figures(total(observed) / sum(cells.stays)) as own,
    figures(total(expected) / sum(cells.stays)) as peers,
    round(total(observed) / total(expected), 2) as ratio
from cells
inner join entities on entities.level = 'provider' and cells.provider_id = entities.entity_id
group by entity, measure
having sum(cells.stays) > 10 and total(expected) > 0
order by entity, measure
