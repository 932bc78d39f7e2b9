-- Each practice as a whole, and each entity's use of it, for the report and the packets.

-- A practice's cost per stay and its outcomes are those of its main family.
create table whole_practices as
select
    main.* replace (
        practices.exposure_name as exposure_name, practices.family_name as family_name, practices.verdict as verdict,
        practices.owner as owner, practices.stays as stays, practices.exposed_stays as exposed_stays,
        practices.rank as rank, practices.money_at_stake as money_at_stake,
        practices.money_before_review as money_before_review, practices.money_low as money_low,
        practices.money_high as money_high, practices.variable_money as variable_money,
        practices.cheaper_is_worse as cheaper_is_worse
    ),
    main.exposure_name as main_item,
    case when practices.families > 1 then main.family_name end as main_family,
    -- The side to look into is the dearer one, unless the cheaper one's patients do worse.
    if((main.excess_cost_per_stay < 0) = practices.cheaper_is_worse, 'high', 'low') as side_of_concern
from practices
inner join opportunities as main on practices.main_finding_id = main.finding_id;

-- A ratio rests on all the months, so those are the stays that decide whether it may be shown.
create table uses as
with compared as (
    select
        practice_id,
        level,
        entity_id,
        bool_or(is_attributed) as is_attributed,
        sum(greatest(all_stays, stays)) as stays,
        round(weighted_avg(ratio, stays), 6) as ratio,
        round(weighted_avg(ratio_low, stays), 6) as low,
        round(weighted_avg(ratio_high, stays), 6) as high
    from practice_use
    where ratio is not null or money_at_stake > 0
    group by all
),

shares as (
    select
        part as practice_id,
        level,
        entity_id,
        total(observed) as money
    from cards
    where measure = 'money_at_stake'
    group by all
)

select
    compared.*,
    entities.entity,
    coalesce(shares.money, 0) as money,
    case when low > 1 then 'high' when high < 1 then 'low' end as side,
    case when side = side_of_concern then 'concern' when side is not null then 'good' else 'none' end as tone
from compared
inner join entities using (level, entity_id)
inner join whole_practices using (practice_id)
left join shares using (practice_id, level, entity_id);
