-- One row per stay in the hospital's own panels, for its provider and again for its facility.
-- The limits are in panel_limits().
{% set limits = panel_limits() %}

with stays as (
    select * from {{ ref('int_usable_stays') }}
    where discharge_month is not null and in_complete_month
),

families as (
    select
        stay_id,
        drg_family
    from {{ ref('int_stay_drgs') }}
    where is_primary_system
),

span as (select count(distinct discharge_month) >= {{ limits.months_for_quarters }} as is_quarterly from stays),

dated as (
    select
        stays.*,
        coalesce(families.drg_family, '') as drg_family,
        case
            when span.is_quarterly then concat(year(stays.discharge_month), 'Q', quarter(stays.discharge_month))
            else substr(cast(stays.discharge_month as string), 1, 7)
        end as period
    from stays
    cross join span
    left join families on stays.stay_id = families.stay_id
),

-- A provider is compared with colleagues at the same facility, and a facility with all the others.
placed as (
    select
        'hospital providers' as panel_id,
        provider_id as entity_id,
        coalesce(facility_id, '') as peers,
        stay_id,
        period,
        drg_family
    from dated
    union all
    select
        'hospital facilities' as panel_id,
        facility_id as entity_id,
        '' as peers,
        stay_id,
        period,
        drg_family
    from dated
),

in_cells as (
    select * from placed
    where entity_id is not null
    qualify count(*) over (partition by panel_id, entity_id, period) >= {{ limits.cell_stays }}
),

entities as (
    select
        panel_id,
        entity_id,
        count(distinct period) as periods
    from in_cells
    group by panel_id, entity_id
),

large_enough as (
    select panel_id from entities
    where periods >= {{ limits.periods }}
    group by panel_id
    having count(*) >= {{ limits.entities }}
)

select in_cells.*
from in_cells
inner join large_enough on in_cells.panel_id = large_enough.panel_id
