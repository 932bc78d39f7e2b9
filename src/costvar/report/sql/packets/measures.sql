-- A provider's average stay beside their peers'. Luck parts the two by under `chance`, 99 times in 100.
with stays as (
    select
        provider_id,
        unnest(['cost', 'days']) as measure,
        unnest([expected_cost, expected_days]) as expected,
        least(unnest([cast(direct_cost as double), days]), 5 * expected) as observed
    from stay_costs
    where is_primary_system and not is_cut_short and provider_id is not null
),

scatter as (
    select
        provider_id,
        measure,
        total(observed) / total(expected) as ratio,
        2.58 * sqrt(greatest(
            total(observed ** 2) - 2 * ratio * total(observed * expected) + ratio ** 2 * total(expected ** 2), 0
        )) / total(observed) as chance
    from stays
    where observed is not null and expected > 0
    group by provider_id, measure
    having count(*) > 10
),

-- A stay counts in each of its cost categories, so the largest of them has all the stays.
cells as (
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
    round(total(observed) / total(expected), 2) as ratio,
    abs(total(observed) / total(expected) - 1) > min(chance) as is_clear
from cells
inner join entities on entities.level = 'provider' and cells.provider_id = entities.entity_id
left join scatter using (provider_id, measure)
group by entity, measure
having sum(cells.stays) > 10 and total(expected) > 0
order by entity, measure
