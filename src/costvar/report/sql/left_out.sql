-- For each practice and level: how many are not listed and their money, and the money of stays that name no one.
select
    practice,
    level,
    count(*) filter (not is_shown and listed_uses.stays <= 10) as few,
    count(*) filter (not is_shown and listed_uses.stays > 10) as cut,
    money(total(if(is_shown, 0, money)), digits := 2) as money,
    money(min(practices.money_at_stake) - total(money), digits := 2) as unnamed_money
from listed_uses
inner join practices using (practice_id)
group by practice, level
order by practice, level
