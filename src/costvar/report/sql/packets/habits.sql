-- Each practice in which a provider clearly differs. Their units are as counted, and their peers' are for the same
-- mix of DRG families. `has_peers` is false if most of that would be a single colleague's.
with counts as (
    select
        practice_id,
        entity_id,
        all_stays,
        if(practice_use.lever = 'quantity', all_quantity, 100 * all_exposed_stays) as units,
        if(practice_use.lever = 'quantity', all_exposed_stays, all_stays) as base,
        (sum(cast(units as decimal(28, 4))) over family - coalesce(units, 0)) / nullif(sum(base) over family - base, 0)
            as peer_rate_of_units,
        count(*) over family > 2 as has_peers,
        -- Orders are counted by the stay's provider, which says nothing of whoever wrote them.
        practice_use.lever = whole_practices.lever and whole_practices.attributed_to <> 'ordering provider'
        and (practice_use.lever <> 'product' or practice_use.exposure_name = main_item) as is_counted
    from practice_use
    inner join whole_practices using (practice_id)
    where level = 'provider' and entity_id <> 'unknown'
    window family as (partition by practice_use.finding_id)
),

rates as (
    select
        practice_id,
        entity_id,
        2 * sum(if(has_peers, all_stays, 0)) > sum(all_stays) as has_peers,
        total(if(is_counted and has_peers, base, null)) as counted,
        total(if(is_counted and has_peers, units, null)) / counted as own,
        total(if(is_counted and has_peers, base * peer_rate_of_units, null)) / counted as peers
    from counts
    group by practice_id, entity_id
)

select
    entity,
    exposure_name as name,
    lever,
    main_item,
    cheaper_is_worse,
    tone,
    has_peers,
    round(ratio, 2) as ratio,
    case when counted > 10 then figures(own, digits := if(lever = 'quantity', 3, 2)) end as own,
    case when counted > 10 then figures(rates.peers, digits := if(lever = 'quantity', 3, 2)) end as peers,
    money(money, digits := 2) as money
from uses
inner join rates using (practice_id, entity_id)
inner join whole_practices using (practice_id)
where level = 'provider' and uses.stays > 10 and tone <> 'none' and verdict is distinct from 'rejected'
order by entity asc, cheaper_is_worse desc, round(money) desc, rank asc
