-- One row per DRG, scored or not.
with cohorts as (select * from {{ ref('int_drgs') }}),

metrics as (select * from {{ ref('int_drg_accuracy') }}),

samples as (
    select
        cohort_id,
        count(*) as stays
    from {{ ref('int_stay_targets') }}
    where is_training or {{ setting('method') == 'paper' }}
    group by cohort_id
),

flags as (
    select
        cohort_id,
        count(*) as scored_stays,
        1e0 * count(*) filter (where outlier = 'high') / count(*) as high_share,
        1e0 * count(*) filter (where outlier = 'low') / count(*) as low_share,
        count(*) > 1 and min(direct_cost) = max(direct_cost) as is_constant
    from {{ ref('int_stay_intervals') }}
    group by cohort_id
),

drg_models as (
    select
        cohorts.drg_system,
        cohorts.drg_code,
        cohorts.drg_name,
        cohorts.is_primary_system,
        cohorts.stays,
        coalesce(samples.stays, 0) as sampled_stays,
        coalesce(flags.scored_stays, 0) as scored_stays,
        coalesce(metrics.test_stays, 0) as test_stays,
        metrics.r2,
        metrics.rmse,
        metrics.rmse / cohorts.hospital_mean_cost as rmse_scaled,
        metrics.calibration_intercept,
        metrics.calibration_intercept / cohorts.hospital_mean_cost as calibration_intercept_scaled,
        metrics.calibration_slope,
        flags.high_share,
        flags.low_share,
        metrics.test_coverage,
        metrics.interval_skill,
        case
            {% if setting('method') == 'paper' -%}
            when not cohorts.is_large then 'not scored: under {{ setting("min_drg_stays") }} stays'
            {% endif -%}
            when flags.cohort_id is null then 'not scored: too few patients to calibrate'
            when cohorts.is_large then 'own calibration'
            else 'borrowed calibration: under {{ setting("min_drg_stays") }} stays'
        end || case when flags.is_constant then '; all costs are equal' else '' end as status
    from cohorts
    left join samples on cohorts.cohort_id = samples.cohort_id
    left join flags on cohorts.cohort_id = flags.cohort_id
    left join metrics on cohorts.cohort_id = metrics.cohort_id
)

{{ labelled('drg_models') }}
