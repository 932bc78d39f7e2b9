-- A sample of each DRG's test stays, as multiples of the mean stay in steps of 5%. The dearest and the
-- cheapest, which someone might recognise, are left out.
with samples as (
    select
        drg,
        unnest(min_by(  -- noqa: AL03
            {
                'predicted': predicted_cost_scaled,
                'observed': direct_cost_scaled,
                'width': upper_cost_scaled - lower_cost_scaled
            },
            md5_number_lower(encounter_id),
            getvariable('points')
        ), recursive := true)
    from stay_costs
    inner join drawn_drgs using (drg_system, drg_code)
    where split = 'test' and predicted_cost_scaled > 0
    group by drg
),

points as (
    select
        drg,
        figures(exp(to_step(ln(predicted), 0.05))) as predicted,
        figures(exp(to_step(ln(observed), 0.05))) as observed,
        figures(width, digits := 2) as width
    from samples
    qualify
        samples.observed > min(samples.observed) over (partition by drg)
        and samples.observed < max(samples.observed) over (partition by drg)
),

sorted as (
    select
        drg,
        list_sort(list([predicted, observed, width])) as dots
    from points
    group by drg
)

select
    drg,
    [dot[1] for dot in dots] as predicted,
    [dot[2] for dot in dots] as observed,
    [dot[3] for dot in dots] as width
from sorted
order by drg
