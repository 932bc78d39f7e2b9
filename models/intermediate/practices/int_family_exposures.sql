-- One row per DRG family and code seen in it: how common it is, and what part its item plays there.
with stays as (select * from {{ ref('int_stay_outcomes') }}),

missing_feeds as (select * from {{ ref('int_missing_feeds') }}),

counted as (
    select
        stays.drg_family,
        stay_codes.code_id,
        count(*) filter (where missing_feeds.stay_id is null) as exposed_stays,
        2 * count(*) filter (where stay_codes.is_principal) >= count(*) as is_principal,
        2 * count(*) filter (where stay_codes.is_complication) >= count(*) as is_complication,
        2 * count(*) filter (where stay_codes.is_present_on_admission or stay_codes.early_events > 0)
        >= count(*) as is_known_early
    from {{ ref('int_stay_codes') }} as stay_codes
    inner join stays on stay_codes.stay_id = stays.stay_id
    left join missing_feeds on stay_codes.stay_id = missing_feeds.stay_id and stay_codes.domain = missing_feeds.domain
    where stay_codes.is_exposure
    group by stays.drg_family, stay_codes.code_id
),

namesakes as (
    select * from {{ ref('int_items') }}
    qualify count(*) over (partition by item_id) > 1
),

-- A stay counts if it had the item under any of its codes.
under_any_code as (
    select
        stays.drg_family,
        items.item_id,
        count(distinct stays.stay_id) as exposed_stays
    from {{ ref('int_stay_codes') }} as stay_codes
    inner join namesakes as items on stay_codes.code_id = items.code_id
    inner join stays on stay_codes.stay_id = stays.stay_id
    left join missing_feeds on stay_codes.stay_id = missing_feeds.stay_id and stay_codes.domain = missing_feeds.domain
    where missing_feeds.stay_id is null
    group by stays.drg_family, items.item_id
),

gaps as (
    select
        drg_family,
        domain,
        count(*) as stays
    from missing_feeds
    group by drg_family, domain
),

described as (
    select
        families.family_key || items.exposure_key as finding_id,
        families.family_key,
        counted.drg_family,
        counted.code_id,
        items.item_id,
        items.domain,
        items.code as exposure_code,
        items.name as exposure_name,
        families.stays - coalesce(gaps.stays, 0) as stays,
        coalesce(under_any_code.exposed_stays, counted.exposed_stays) as exposed_stays,
        case
            when max(items.domain = 'procedure' and counted.is_principal) over item then 'principal_procedure'
            when items.domain != 'diagnosis' then 'order'
            when counted.is_principal then 'principal_diagnosis'
            when counted.is_complication then 'complication'
            when counted.is_known_early then 'condition'
            else 'unflagged'
        end as role,
        -- One of an item's codes carries its finding: the one that stands for it, if the family has that.
        first_value(families.family_key || items.exposure_key) over (
            partition by counted.drg_family, items.item_id order by items.domain = 'supply', items.code_id
        ) as item_finding_id
    from counted
    inner join {{ ref('int_drg_families') }} as families on counted.drg_family = families.drg_family
    inner join {{ ref('int_items') }} as items on counted.code_id = items.code_id
    left join gaps on counted.drg_family = gaps.drg_family and gaps.domain = {{ feed_of('items') }}
    left join under_any_code
        on counted.drg_family = under_any_code.drg_family and items.item_id = under_any_code.item_id
    window item as (partition by counted.drg_family, items.item_id)
)

select
    *,
    -- Ten stays on each side, and one in 200, so that the work follows the size of the input.
    case
        when exposed_stays < greatest(10, stays / 200) then 'too_few_exposed'
        when stays - exposed_stays < greatest(10, stays / 200) then 'too_few_unexposed'
        when stays < 40 then 'too_few_stays'
    end as untested_reason
from described
