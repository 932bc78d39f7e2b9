-- Outcomes per 100 stays, of each provider and service, and of a service at each facility (else `facility` is null).
-- A difference is clear at 98.75%, so that the four outcomes hold together at 95%, as a practice's do.
with counts as (
    select
        entity,
        facility_id,
        grouping(facility_id) = 1 as is_whole,
        measure,
        min(level) as level,
        sum(cards.stays) as stays,
        total(observed) as events,
        total(expected) as due,
        -- The square root of a count has a standard error of a half.
        2 * (sqrt(events + 3 / 8) - sqrt(due + 1 / 8)) as z
    from cards
    inner join entities using (level, entity_id)
    where level <> 'facility' and measure in ('death', 'complication', 'facility_discharge', 'readmission')
    group by entity, measure, rollup(facility_id)
    having sum(cards.stays) > 10 and (is_whole or min(cards.level) = 'service')
)

select
    counts.entity,
    facilities.label as facility,
    measure,
    case
        when counts.level = 'service' or not (is_few(events) or is_few(counts.stays - events))
            then figures(100 * events / counts.stays, digits := 2)
    end as own,
    figures(100 * due / counts.stays, digits := 2) as peers,
    case when z > 2.5 then 'higher' when z < -2.5 then 'lower' end as finding
from counts
left join entities as facilities on facilities.level = 'facility' and counts.facility_id = facilities.entity_id
where is_whole or facility is not null
order by counts.entity asc, facility asc nulls first, measure asc
