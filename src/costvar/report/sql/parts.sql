-- Each practice's money in each DRG family of more than ten stays.
select
    practice,
    drg_family as family,
    family_name as name,
    money(money_at_stake, digits := 2) as money
from opportunities
inner join listed_practices using (practice_id)
where kind = 'practice' and stays > 10
order by practice asc, money desc, name asc, family asc
