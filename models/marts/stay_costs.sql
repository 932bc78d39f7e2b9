-- One row per scored stay and DRG system.
with outliers as (select * from {{ ref('int_stay_intervals') }}),

stays as (select * from {{ ref('int_usable_stays') }}),

drgs as (select * from {{ ref('int_stay_drgs') }}),

expected as (select * from {{ ref('int_expected_costs') }}),

stay_costs as (
    select
        stays.encounter_id,
        outliers.drg_system,
        outliers.drg_code,
        drgs.drg_family,
        drgs.is_primary_system,
        stays.facility_id,
        stays.service_line,
        stays.discharge_month,
        stays.direct_cost,
        outliers.predicted_cost,
        outliers.lower_cost,
        outliers.upper_cost,
        expected.expected_cost,
        outliers.outlier,
        outliers.split,
        outliers.is_cut_short,
        outliers.direct_cost / outliers.hospital_mean_cost as direct_cost_scaled,
        outliers.predicted_cost / outliers.hospital_mean_cost as predicted_cost_scaled,
        outliers.lower_cost / outliers.hospital_mean_cost as lower_cost_scaled,
        outliers.upper_cost / outliers.hospital_mean_cost as upper_cost_scaled,
        expected.expected_cost / outliers.hospital_mean_cost as expected_cost_scaled,
        coalesce(stays.operating_provider_id, stays.provider_id) as provider_id,
        cast(stays.length_of_stay as double) as days,
        expected.expected_days
    from outliers
    inner join stays on outliers.stay_id = stays.stay_id
    inner join drgs on outliers.stay_id = drgs.stay_id and outliers.drg_system = drgs.drg_system
    left join expected on outliers.stay_id = expected.stay_id
)

{{ labelled('stay_costs') }}
