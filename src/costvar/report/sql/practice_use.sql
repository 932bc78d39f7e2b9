-- Shrunk ratios to two points, with no denominator. Of many entities, those furthest from their peers are kept.
with owners as (
    select
        finding_id,
        level,
        entity_id,
        round(weighted_avg(ratio, stays), 6) as value,
        round(weighted_avg(ratio_low, stays), 6) as low,
        round(weighted_avg(ratio_high, stays), 6) as high,
        sum(cast(money_at_stake as decimal(28, 4))) as money
    from listed_use
    inner join listed_findings using (finding_id)
    where is_attributed and ratio is not null
    group by finding_id, level, entity_id
    having sum(stays) > 10
)

select
    finding_id,
    labels.label,
    to_step(owners.value, 0.02) as value,
    to_step(owners.low, 0.02) as low,
    to_step(owners.high, 0.02) as high,
    case when owners.low > 1 then 'high' when owners.high < 1 then 'low' else 'none' end as side,
    figures(owners.money, digits := 2) as money
from owners
inner join labels using (level, entity_id)
qualify
    row_number() over (partition by finding_id order by abs(owners.value - 1) desc, label) <= getvariable('entities')
order by finding_id asc, value desc, label asc
