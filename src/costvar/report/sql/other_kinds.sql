-- For each kind that is not a saving, how many findings it has and its best-ranked examples.
select
    kind,
    count(*) as findings,
    min_by({
        'name': exposure_name,
        'family': family_name,
        'evidence': evidence,
        'needs': missing_evidence,
        'excess': figures(excess_cost_per_stay),
        'low': figures(excess_cost_low),
        'high': figures(excess_cost_high)
    }, rank, 8) filter (
        excess_cost_per_stay is not null and exposed_stays > 10 and not is_few(stays - exposed_stays)
    ) as examples
from opportunities
where kind <> 'practice'
group by kind
