-- How many hypotheses each domain has, and how many have p under 0.05. These count tests, not patients.
select
    domain,
    count(*) as hypotheses,
    count(*) filter (band(log10_p) > 0) as clear
from hypotheses
where not is_duplicate and log10_p is not null
group by domain
order by domain
