-- One row per DRG that has a usable stay.
with drgs as (select * from {{ ref('int_stay_drgs') }}),

-- The paper reports cost as a multiple of the mean stay's.
hospital as (
    select cast(sum(direct_cost) as double) / nullif(count(*), 0) as mean_cost
    from {{ ref('int_usable_stays') }}
)

select
    cast(row_number() over (order by drg_system, drg_code) as int) as cohort_id,
    drg_system,
    drg_code,
    min(drg_name) as drg_name,
    count(*) as stays,
    count(*) >= {{ setting('min_drg_stays') }} as is_large,
    bool_or(is_primary_system) as is_primary_system,
    (select hospital.mean_cost from hospital) as hospital_mean_cost
from drgs
group by drg_system, drg_code
