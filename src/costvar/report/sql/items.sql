-- What was concluded of everything that was examined: one row per name and reason, with its best-ranked DRG family.
-- A diagnosis that only a few patients had is left out, and any other rare item has nothing but its name.
with findings as materialized (
    select
        columns('^(practice_id|exposure_name|domain|kind|reason|drg_family|family_name|rank|exposed_stays)$'),
        columns('evidence$|^excess_cost_'),
        lower(exposure_name) as item,
        exposed_stays > 10 and not is_few(stays - exposed_stays) and excess_cost_per_stay is not null as is_showable
    from opportunities
    -- An order and its cost line are one item, which the other row tells of.
    anti join opportunities as leads
        on
            opportunities.bundled_with = leads.finding_id
            and lower(opportunities.exposure_name) = lower(leads.exposure_name)
),

names as (
    select
        item,
        min(exposure_name) as name,
        min(domain) as domain,
        sum(exposed_stays) > 10 as is_common
    from findings
    group by item
    having is_common or min(domain) <> 'diagnosis'
    order by is_common desc, item asc
    limit getvariable('items')
),

judged as (
    select
        item,
        case
            when kind <> 'none' then kind
            when reason = 'travels_with_another' then 'elsewhere'
            when excess_cost_low > 0 or excess_cost_high < 0 then 'slight'
            else 'none'
        end as conclusion,
        reason,
        count(distinct drg_family) as families,
        min(practice_id) as practice_id,
        min(rank) filter (is_showable) as rank,
        min_by(
            {
                'family': family_name, 'evidence': evidence, 'excess': excess_cost_per_stay,
                'low': excess_cost_low, 'high': excess_cost_high
            },
            findings.rank
        ) filter (is_showable) as best,
        min(evidence) filter (not contains(evidence, '%')) as plain_evidence,
        min(missing_evidence) as needs
    from findings
    group by all
)

select
    name,
    domain,
    conclusion,
    case when is_common then families end as families,
    practice,
    best.family,
    coalesce(best.evidence, plain_evidence) as evidence,
    needs,
    figures(best.excess) as excess,
    figures(best.low) as low,
    figures(best.high) as high
from judged
inner join names using (item)
left join listed_practices using (practice_id)
order by conclusion <> 'practice', rank nulls last, item, reason, conclusion
