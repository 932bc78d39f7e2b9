-- One row per DRG, with the services and facilities that have more than ten of its stays.
with counts as (
    select
        drg_system,
        drg_code,
        unnest(['facility', 'service']) as level,
        unnest([facility_id, service_line]) as entity_id,
        count(*) as stays
    from stay_costs
    group by drg_system, drg_code, facility_id, service_line
),

places as (
    select
        drg_system,
        drg_code,
        list(entity order by entity) as places
    from (
        select drg_system, drg_code, entity from counts  -- noqa: LT09
        inner join entities using (level, entity_id)
        group by all
        having sum(counts.stays) > 10
    ) as large
    group by all
)

select
    drg,
    drg_system as system,
    drg_code as code,
    drg_name as name,
    drg_family as family,
    is_primary_system as is_primary,
    about(stays) as stays,
    is_drawn,
    split_part(status, ':', 1) as status,
    case when test_stays > 10 then round(r2, 2) end as r2,
    case when test_stays > 10 then round(rmse_scaled, 2) end as rmse,
    case when test_stays > 10 then round(calibration_intercept_scaled, 2) end as intercept,
    case when test_stays > 10 then round(calibration_slope, 2) end as slope,
    case when test_stays > 10 then round(interval_skill, 2) end as skill,
    case when is_drawn then about(high_stays) end as high,
    case when is_drawn then about(low_stays) end as low,
    case when is_drawn then about(compared_low_stays) end as compared_low,
    coalesce(places, []) as places
from numbered_drgs
left join places using (drg_system, drg_code)
order by drg
