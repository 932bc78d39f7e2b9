-- One row per facility, service or provider with more than ten stays, in the order of their numbers.
with shares as (
    select
        entity,
        total(uses.money) as money,
        total(uses.money * variable_money / nullif(money_at_stake, 0)) as variable_money,
        total(if(is_shown, 0, uses.money)) as hidden_money,
        count(*) filter (uses.money >= 0.5 and is_shown is not true) as hidden_practices
    from uses
    inner join practices using (practice_id)
    left join listed_uses using (practice_id, entity)
    group by entity
),

places as (
    select
        entity,
        list(place order by place) as places
    from members
    group by entity
),

wholes as (
    select * from variation
    where is_all_families
)

select
    entity,
    level,
    label,
    about(entities.stays) as stays,
    money(coalesce(shares.money, 0)) as money,
    money(variable_money, digits := 2) as variable_money,
    money(hidden_money, digits := 2) as hidden_money,
    hidden_practices,
    coalesce(places, []) as places,
    caveat
from entities
left join shares using (entity)
left join places using (entity)
left join wholes using (level, entity_id)
where entities.stays > 10
order by entity
