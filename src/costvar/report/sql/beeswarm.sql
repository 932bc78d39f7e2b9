-- One row per DRG and top feature, for a sample of stays. Each row is sorted by itself, so no stay can be
-- followed from one feature to the next. A dot has its SHAP value in units of `step`, and a shade: 0 to 4 for the
-- value's place in the sample, and 5 for a category or a missing value.
with sampled as (
    select
        drg,
        unnest(min_by(encounter_id, md5_number_lower(encounter_id), getvariable('dots'))) as encounter_id
    from shap_values
    inner join drawn_drgs using (drg_system, drg_code)
    where kind = 'base'
    group by drg
),

rare as (
    select
        drg_system,
        drg_code,
        feature
    from shap_values
    where kind = 'count' and feature_value > 0
    group by all
    having is_few(count(*))
),

features as (
    select
        drg,
        drg_system,
        drg_code,
        feature,
        if(kind = 'missing', substr(feature, len('Missing: ') + 1) || ': present or absent', feature) as label,
        rank
    from feature_importance
    inner join drawn_drgs using (drg_system, drg_code)
    anti join rare using (drg_system, drg_code, feature)
    where mean_abs_shap > 0 and stays > 10
    qualify row_number() over (partition by drg order by rank) <= getvariable('features')
),

dots as (
    select
        drg,
        rank,
        shap_value,
        -- The legend's high end means present.
        if(kind = 'missing', 1 - feature_value, feature_value) as feature_value,
        kind in ('count', 'missing') as is_count
    from shap_values
    inner join features using (drg_system, drg_code, feature)
    semi join sampled using (drg, encounter_id)
),

steps as (
    select
        drg,
        figures(max(abs(shap_value)) / 40, digits := 1) as step
    from dots
    group by drg
),

ranges as (
    select
        drg,
        rank,
        case when any_value(is_count) then 0 else quantile_disc(feature_value, 0.05) end as low,
        quantile_disc(feature_value, 0.95) as high
    from dots
    group by drg, rank
),

-- A dot is one whole number, which sorts much faster than a pair: six times its steps, and its shade.
sorted as (
    select
        drg,
        rank,
        step,
        list_sort(list(6 * cast(round(shap_value / step) as int) + case
            when feature_value is null then 5
            when feature_value <= low then 0
            when feature_value >= high then 4
            else cast(round(4 * (feature_value - low) / (high - low)) as int)
        end)) as dots
    from dots
    inner join steps using (drg)
    inner join ranges using (drg, rank)
    where step > 0
    group by drg, rank, step
)

select
    drg,
    -- A fact of the user's own is named by its column, as x_age_group is.
    if(starts_with(label, 'x_'), upper(label[3]) || replace(label[4:], '_', ' '), label) as feature,
    step,
    dots
from sorted
inner join features using (drg, rank)
order by drg, rank
