-- Shrunk ratios, with no denominator. A price is what the facility paid in the headline's months.
with prices as (
    select
        practice_id,
        'facility' as level,
        facility_id as entity_id,
        total(item_cost) / nullif(total(quantity), 0) as price
    from practice_trends
    inner join practices using (practice_id)
    where lever = 'price' and month >= (select first_month from headline)
    group by all
    having sum(practice_trends.exposed_stays) > 10
)

select
    practice,
    entity,
    round(ratio, 2) as ratio,
    round(low, 2) as low,
    round(high, 2) as high,
    tone,
    money(money, digits := 2) as money,
    figures(price) as price
from listed_uses
left join prices using (practice_id, level, entity_id)
where is_shown
order by practice asc, money desc, ratio desc, entity asc
