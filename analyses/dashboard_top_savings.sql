-- The practices with most money at stake, with quality beside cost.
select
    practices.rank,
    practices.family_name,
    practices.exposure_name,
    practices.lever,
    practices.money_at_stake,
    practices.money_low,
    practices.money_high,
    practices.variable_money,
    main.excess_cost_per_stay,
    main.readmission_finding,
    practices.verdict,
    practices.owner,
    practices.cost_basis,
    practices.is_simulated
from {{ ref('practices') }} as practices
inner join {{ ref('opportunities') }} as main on practices.main_finding_id = main.finding_id
where practices.money_at_stake > 0
order by practices.rank
