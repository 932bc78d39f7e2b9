-- One row per sampled stay and cost category, at the latest prices, with the part of it that names no item.
select
    lines.stay_id,
    nullif(lines.cost_category, '') as cost_category,
    {% for cost in ['direct_cost', 'variable_cost'] %}
    cast(sum(case when lines.code_id is null then lines.{{ cost }} else 0 end) as double) * min(stays.price_factor)
        as unnamed_{{ cost }},
    {% endfor %}
    cast(sum(lines.direct_cost) as double) * min(stays.price_factor) as cost
from {{ ref('int_stay_cost_lines') }} as lines
inner join {{ ref('int_sampled_stays') }} as stays on lines.stay_id = stays.stay_id
group by all
