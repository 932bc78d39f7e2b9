-- A provider's cost a stay in each category, beside their peers'. Past the eight largest gaps, the rest are one row.
with cells as (
    select
        entity,
        part,
        observed,
        expected,
        max(cards.stays) over cell / count(*) over cell as stays
    from cards
    inner join entities using (level, entity_id)
    where level = 'provider' and measure = 'cost'
    window cell as (partition by entity, facility_id, service_line)
),

parts as (
    select
        entity,
        part,
        total(observed) as observed,
        total(expected) as expected,
        round(sum(total(stays)) over (partition by entity)) as stays,
        row_number() over (partition by entity order by abs(total(observed - expected)) desc, part asc) as place
    from cells
    group by entity, part
)

select
    entity,
    if(place <= 8, coalesce(part, 'No category'), 'All the rest') as name,
    money(total(observed) / min(stays)) as own,
    money(total(expected) / min(stays)) as peers,
    money(total(observed - expected) / min(stays)) as gap
from parts
group by entity, name
order by entity asc, min(place) > 8, gap desc, name asc
