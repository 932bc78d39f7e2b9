-- One row per sampled stay and cost category, at the latest prices. Empty if no line has a category.
with cost_lines as (select * from {{ ref('int_stay_cost_lines') }})

select
    stays.drg_family,
    cost_lines.stay_id,
    coalesce(nullif(cost_lines.cost_category, ''), 'No category') as cost_category,
    cast(sum(cost_lines.direct_cost) as double) * min(stays.price_factor) as cost
from cost_lines
inner join {{ ref('int_sampled_stays') }} as stays on cost_lines.stay_id = stays.stay_id
where (select count(named.cost_category) from cost_lines as named) > 0
group by all
