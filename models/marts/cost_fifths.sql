-- One row per DRG and fifth of its test stays' predicted cost.
{% set measures = ['predicted_cost', 'lower_cost', 'upper_cost', 'width'] %}

with ranked as (
    select
        *,
        upper_cost - lower_cost as width,
        cast(ntile(5) over (partition by cohort_id order by predicted_cost, stay_id) as int) as fifth
    from {{ ref('int_stay_intervals') }}
    where split = 'test'
),

moments as (
    select
        drg_system,
        drg_code,
        fifth,
        {%- for measure in measures %}
        {{ exact_mean(measure) }} as {{ measure }},
        {{ exact_mean('power(' ~ measure ~ ', 2)') }} as {{ measure }}_squared,
        {%- endfor %}
        count(*) as stays,
        min(hospital_mean_cost) as hospital_mean_cost,
        1e0 * count(*) filter (where outlier = 'high') / count(*) as high_share,
        1e0 * count(*) filter (where outlier = 'low') / count(*) as low_share
    from ranked
    group by drg_system, drg_code, fifth
),

cost_fifths as (
    select
        moments.drg_system,
        moments.drg_code,
        moments.fifth,
        moments.stays,
        {%- for measure in measures %}
        moments.{{ measure }} as {{ measure }}_mean,
        sqrt(
            greatest(moments.{{ measure }}_squared - power(moments.{{ measure }}, 2), 0) / nullif(moments.stays - 1, 0)
        ) as {{ measure }}_se,
        moments.{{ measure }} / moments.hospital_mean_cost as {{ measure }}_mean_scaled,
        {%- endfor %}
        moments.high_share,
        moments.low_share
    from moments
)

{{ labelled('cost_fifths') }}
