-- One row per DRG family and exposure seen in it: how common it is, and what part it plays.
with family_stays as (select * from {{ ref('int_stay_outcomes') }}),

missing_feeds as (select * from {{ ref('int_missing_feeds') }}),

counted as (
    select
        family_stays.drg_family,
        stay_codes.code_id,
        count(*) filter (where missing_feeds.stay_id is null) as exposed_stays,
        2 * count(*) filter (where stay_codes.is_principal) >= count(*) as is_principal,
        2 * count(*) filter (where stay_codes.is_complication) >= count(*) as is_complication,
        2 * count(*) filter (where stay_codes.is_present_on_admission or stay_codes.early_events > 0)
        >= count(*) as is_known_early
    from {{ ref('int_stay_codes') }} as stay_codes
    inner join family_stays on stay_codes.stay_id = family_stays.stay_id
    left join missing_feeds
        on stay_codes.stay_id = missing_feeds.stay_id and stay_codes.domain = missing_feeds.domain
    where stay_codes.is_exposure
    group by family_stays.drg_family, stay_codes.code_id
),

gaps as (
    select
        family_stays.drg_family,
        missing_feeds.domain,
        count(*) as stays
    from missing_feeds
    inner join family_stays on missing_feeds.stay_id = family_stays.stay_id
    group by family_stays.drg_family, missing_feeds.domain
),

items as (
    select
        family_stays.drg_family,
        cost_lines.item_code,
        {{ exact_sum('cost_lines.direct_cost * family_stays.price_factor') }}
        / count(distinct cost_lines.stay_id) as item_cost
    from {{ ref('int_stay_cost_lines') }} as cost_lines
    inner join family_stays on cost_lines.stay_id = family_stays.stay_id
    where cost_lines.item_code is not null
    group by family_stays.drg_family, cost_lines.item_code
),

keyed_codes as (
    select
        codes.*,
        {{ exposure_key('codes') }} as exposure_key
    from {{ ref('int_codes') }} as codes
),

described as (
    select
        families.family_key || codes.exposure_key as finding_id,
        counted.drg_family,
        counted.code_id,
        codes.domain,
        codes.code as exposure_code,
        coalesce(codes.description, codes.code) as exposure_name,
        families.stays - coalesce(gaps.stays, 0) as stays,
        counted.exposed_stays,
        items.item_cost,
        case
            when codes.domain = 'procedure' and counted.is_principal then 'principal_procedure'
            when codes.domain != 'diagnosis' then 'order'
            when counted.is_principal then 'principal_diagnosis'
            when counted.is_complication then 'complication'
            when counted.is_known_early then 'condition'
            else 'unflagged'
        end as role
    from counted
    inner join {{ ref('int_drg_families') }} as families on counted.drg_family = families.drg_family
    inner join keyed_codes as codes on counted.code_id = codes.code_id
    left join gaps on counted.drg_family = gaps.drg_family and codes.domain = gaps.domain
    left join items
        on counted.drg_family = items.drg_family and codes.code = items.item_code and codes.domain != 'diagnosis'
)

select
    *,
    -- Ten stays on each side, and one in 200, so that the work follows the size of the input.
    case
        when exposed_stays < greatest(10, stays / 200) then 'too_few_exposed'
        when stays - exposed_stays < greatest(10, stays / 200) then 'too_few_unexposed'
        when stays < 40 then 'too_few_stays'
    end as untested_reason,
    -- Where the data cannot tell two exposures apart, name the decision and not the charge for it.
    case
        when domain = 'supply' then 0e0
        when item_cost is not null then 1e0
        when domain = 'order_set' then 5e-1
        else 25e-2
    end as preference
from described
