-- Everyone who gets a page. `has_peers` is false if most of a provider's figures would give away one colleague's.
with facilities as (
    select
        facility_id,
        count(distinct provider_id) > 2 as is_shared
    from scorecards
    where measure = 'expected_cost'
    group by facility_id
),

own as (
    select
        level,
        entity_id,
        sum(stays) as own_stays,
        2 * sum(if(is_shared, shared_stays, 0)) > sum(stays) as has_peers
    from cards
    inner join facilities on cards.facility_id is not distinct from facilities.facility_id
    where measure = 'expected_cost'
    group by level, entity_id
),

places as (
    select
        members.entity,
        list(label order by level desc, label asc) as places
    from members
    inner join entities on members.place = entities.entity and members.place <> members.entity
    group by members.entity
),

wholes as (
    select * from variation
    where is_all_families
),

shares as (
    select
        entity,
        total(money) as money,
        total(money * variable_money / nullif(money_at_stake, 0)) as variable_money
    from uses
    inner join practices using (practice_id)
    group by entity
)

select
    entity,
    level,
    entity_id,
    alias,
    entities.stays > 10 as has_enough,
    about(coalesce(own_stays, 0)) as stays,
    coalesce(has_peers, false) as has_peers,
    wholes.caveat is not null and level = 'provider' as is_chosen_by_outcome,
    coalesce(places, []) as places,
    money(coalesce(money, 0)) as money,
    money(variable_money, digits := 2) as variable_money
from entities
left join own using (level, entity_id)
left join places using (entity)
left join shares using (entity)
left join wholes using (level, entity_id)
where level <> 'facility'
order by level, entity_id
