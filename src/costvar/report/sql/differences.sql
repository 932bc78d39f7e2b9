-- Each entity's cost and days over all its stays (a null `family`), and in each family where it clearly differs.
with measures as (
    select
        entity,
        case when not is_all_families then drg_family end as family,
        case when not is_all_families then family_name end as family_name,
        unnest(['cost', 'days']) as measure,
        unnest([cost_outlier, days_outlier]) as side,
        unnest([cost_ratio, days_ratio]) as ratio,
        unnest([cost_ratio_low, days_ratio_low]) as low,
        unnest([cost_ratio_high, days_ratio_high]) as high,
        unnest([excess_cost, excess_days]) as excess
    from variation
    inner join entities using (level, entity_id)
    -- A service that has a family to itself sets its own expected cost.
    where compared_stays > 10 and not (level = 'service' and caveat is not null)
)

select
    entity,
    family,
    family_name,
    measure,
    side,
    round(ratio, 2) as ratio,
    round(low, 2) as low,
    round(high, 2) as high,
    money(excess, digits := 2) as excess
from measures
where measures.ratio is not null and (family is null or side <> 'none')
qualify
    family is null
    or row_number() over (
        partition by family is null order by abs(measures.ratio - 1) desc, entity asc, family asc, measure asc
    ) <= getvariable('differences')
order by measure asc, ratio desc, entity asc, family asc
