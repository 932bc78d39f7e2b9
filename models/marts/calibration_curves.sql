-- One row per large DRG and point of its spline.
with splines as (select * from {{ ref('calibration_splines') }}),

cohorts as (select * from {{ ref('int_drgs') }}),

calibration_curves as (
    select
        cohorts.drg_system,
        cohorts.drg_code,
        splines.point,
        splines.predicted_cost,
        splines.observed_cost,
        splines.predicted_cost / cohorts.hospital_mean_cost as predicted_cost_scaled,
        splines.observed_cost / cohorts.hospital_mean_cost as observed_cost_scaled
    from splines
    inner join cohorts on splines.cohort_id = cohorts.cohort_id
)

{{ labelled('calibration_curves') }}
