-- One row per scored stay and DRG system, back at the stay's own prices. This is the one definition of an outlier.
with scores as (
    select * from {{ method_scores() }}
    where feature_id = 0
),

priced as (
    select
        scores.stay_id,
        drgs.cohort_id,
        drgs.drg_system,
        drgs.drg_code,
        drgs.is_large,
        drgs.hospital_mean_cost,
        stays.is_cut_short,
        cast(stays.direct_cost as double) as direct_cost,
        scores.predicted_cost / stays.price_factor as predicted_cost,
        -- A hair wider, so that rounding never flags a cost that sits on its bound. No cost is under 0.0001.
        greatest(scores.lower_cost / stays.price_factor, 1e-4) * (1 - 1e-9) as lower_cost,
        greatest(scores.upper_cost / stays.price_factor, 1e-4) * (1 + 1e-9) as upper_cost,
        scores.fold,
        -- A calibration curve is quick, so one task draws those of a batch of DRGs.
        cast(floor(drgs.cohort_id / 20) as int) as batch,
        {% if setting('method') == 'paper' -%}
        case scores.fold when 0 then 'test' when 1 then 'calibration' else 'train' end as split
        {%- else -%}
        'test' as split
        {%- endif %}
    from scores
    inner join {{ ref('int_usable_stays') }} as stays on scores.stay_id = stays.stay_id
    inner join {{ ref('int_drgs') }} as drgs on scores.cohort_id = drgs.cohort_id
)

select
    *,
    case when direct_cost > upper_cost then 'high' when direct_cost < lower_cost then 'low' else 'none' end as outlier
from priced
