-- Practices that stand in only one of this run and the one before. The first release had no practice ids, so an earlier
-- finding goes by the practice that it is now part of.
with earlier as (
    select * from earlier_opportunities
    where kind = 'practice'
    union all by name
    select cast(null as string) as practice_id
    where false
),

standing as (
    select
        practice_id as finding_id,
        exposure_name,
        family_name,
        money_at_stake,
        false as is_gone
    from practices
    union all
    select
        coalesce(opportunities.practice_id, earlier.practice_id, earlier.finding_id) as finding_id,
        min(earlier.exposure_name) as exposure_name,
        if(count(*) > 1, 'Several DRG families', min(earlier.family_name)) as family_name,
        sum(earlier.money_at_stake) as money_at_stake,
        true as is_gone
    from earlier
    left join opportunities on earlier.finding_id = opportunities.finding_id
    group by all
)

select
    finding_id as id,
    exposure_name as name,
    family_name as family,
    is_gone,
    money(money_at_stake) as money
from standing
qualify count(*) over (partition by finding_id) = 1
order by money_at_stake desc, finding_id asc
