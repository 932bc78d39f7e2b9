-- One row per row of stg_costs, with its charge turned into a cost. There are none if the input has direct costs.
-- Of the ratios that fit a line's category and its stay's facility and year of discharge, the most specific applies.
with charges as (
    select costs.*
    from {{ ref('stg_costs') }} as costs
    where costs.line_kind <> 'total' and (select provenance.has_charges from {{ ref('stg_provenance') }} as provenance)
),

placed as (
    select
        charges.bill,
        charges.cost_category,
        charges.item_code,
        charges.line_kind,
        charges.row_count,
        charges.direct_cost as charge,
        bills.stay_key,
        bills.reason,
        encounters.facility_id,
        year(coalesce(
            stays.discharged_at, stays.admitted_at, charges.discharge_date, charges.last_service_date
        )) as ratio_year
    from charges
    inner join {{ ref('int_bills') }} as bills on charges.bill = bills.bill
    left join {{ ref('int_stay_dates') }} as stays on bills.stay_key = stays.stay_key
    left join {{ ref('stg_encounters') }} as encounters on bills.stay_key = encounters.encounter_id
),

places as (
    select
        *,
        lower({{ id_key(clean_id('cost_category')) }}) as category_key,
        {{ id_key('facility_id') }} as facility_key
    from (select distinct
        cost_category,
        facility_id,
        ratio_year
    from placed) as spellings
),

fits as (
    select
        places.*,
        ratios.ratio,
        ratios.keys_named
    from places
    left join {{ ref('stg_cost_ratios') }} as ratios
        on
            (ratios.category_key is null or places.category_key = ratios.category_key)
            and (ratios.facility_key is null or places.facility_key = ratios.facility_key)
            and (ratios.ratio_year is null or places.ratio_year = ratios.ratio_year)
    qualify rank() over (
        partition by places.cost_category, places.facility_id, places.ratio_year order by ratios.keys_named desc
    ) = 1
),

chosen as (
    select
        cost_category,
        facility_id,
        ratio_year,
        category_key,
        facility_key,
        min(ratio) as ratio,
        min(ratio) < max(ratio) as is_tied
    from fits
    group by all
)

select
    placed.*,
    chosen.category_key,
    chosen.facility_key,
    coalesce(chosen.ratio is null and placed.charge <> 0, false) as lacks_ratio,
    coalesce(chosen.is_tied and placed.charge <> 0, false) as is_tied,
    cast(cast(placed.charge as decimal(24, 4)) * cast(coalesce(chosen.ratio, 0) as decimal(12, 8)) as decimal(18, 4))
        as direct_cost
from placed
inner join chosen
    on
        placed.cost_category is not distinct from chosen.cost_category
        and placed.facility_id is not distinct from chosen.facility_id
        and placed.ratio_year is not distinct from chosen.ratio_year
