-- One row per DRG and top feature, for a sample of stays. Each row is sorted by itself, so no stay can be
-- followed from one feature to the next. `steps` are SHAP values in units of `step`. `shades` has a character
-- for each: 0 to 4 for the value's place in the sample, and - for a category or a missing value.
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
        feature,
        shap_value,
        feature_value,
        kind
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
        case when any_value(kind) = 'count' then 0 else quantile_disc(feature_value, 0.05) end as low,
        quantile_disc(feature_value, 0.95) as high
    from dots
    group by drg, rank
),

shaded as (
    select
        drg,
        rank,
        feature,
        step,
        cast(round(shap_value / step) as int) as steps,
        case
            when feature_value is null then '-'
            when feature_value <= low then '0'
            when feature_value >= high then '4'
            else cast(cast(round(4 * (feature_value - low) / (high - low)) as int) as string)
        end as shade
    from dots
    inner join steps using (drg)
    inner join ranges using (drg, rank)
    where step > 0
),

sorted as (
    select
        drg,
        rank,
        feature,
        step,
        list_sort(list({ 'steps': steps, 'shade': shade })) as dots
    from shaded
    group by all
)

select
    drg,
    -- A fact of the user's own is named by its column, as x_age_group is.
    if(starts_with(feature, 'x_'), upper(feature[3]) || replace(feature[4:], '_', ' '), feature) as feature,
    step,
    [dot.steps for dot in dots] as steps,
    array_to_string([dot.shade for dot in dots], '') as shades
from sorted
order by drg, rank
