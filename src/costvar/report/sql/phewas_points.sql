-- The strongest hypotheses of each domain. One with a count of 1-10 has a band and no p.
select
    drg,
    side,
    domain,
    exposure_name as name,
    direction,
    band,
    shown_log10_p as log10_p
from judged_hypotheses
where not is_duplicate and band >= 2
qualify row_number() over (partition by domain order by rank) <= getvariable('hypotheses')
order by domain, name, drg, side, exposure_code
