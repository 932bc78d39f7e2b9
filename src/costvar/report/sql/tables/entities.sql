-- Tables that the report and the packets share. None goes to a page as it is.

-- Numbered in the order of their labels, which says nothing of a provider's id.
create table entities as
with known as (
    select
        level,
        entity_id,
        max(stays) as stays
    from (
        select level, entity_id, stays from variation  -- noqa: LT09
        where is_all_families
        union all
        select level, entity_id, sum(all_stays) as stays from practice_use  -- noqa: LT09
        where entity_id <> 'unknown'
        group by level, entity_id, coalesce(practice_id, finding_id)
    ) as seen
    group by all
),

labelled as (
    select
        known.*,
        aliases.alias,
        case
            when level = 'provider' and not run_settings.provider_names then 'Provider ' || aliases.alias
            when level = 'facility' and regexp_full_match(entity_id, '\d+') then 'Facility ' || entity_id
            else entity_id
        end as label
    from known
    left join aliases on known.level = 'provider' and known.entity_id = aliases.provider_id
    cross join run_settings
)

select
    *,
    row_number() over (order by stays <= 10, level, label, entity_id) - 1 as entity
from labelled;

create table cards as
select
    *,
    unnest(['facility', 'service', 'provider']) as level,
    unnest([facility_id, service_line, provider_id]) as entity_id
from scorecards;

-- The services and facilities in which an entity works. One who only writes orders has no stays of their own.
create table members as
with pairs as (
    select
        entities.entity,
        places.entity as place,
        sum(cards.stays) filter (measure = 'expected_cost') as shared
    from cards
    inner join entities using (level, entity_id)
    inner join entities as places
        on
            places.level <> 'provider' and places.stays > 10
            and places.entity_id = if(places.level = 'facility', cards.facility_id, cards.service_line)
    where measure in ('expected_cost', 'money_at_stake')
    group by all
)

select * exclude (shared) from pairs
qualify shared > 10 or max(shared) over (partition by entity) is null;
