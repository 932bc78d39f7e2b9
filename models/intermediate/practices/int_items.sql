-- One row per code that can be an exposure, with the item that it is. Codes with one name are one item, such as an
-- order and its cost line, or a drug before and after it was renumbered. So is a cost line with an order's own code.
{% set most_namesakes = 50 %}

with codes as (
    select
        *,
        nullif({{ regex_replace('lower(description)', '[-\\s_,;:()\\[\\]*]+|\\.$') }}, '') as words
    from {{ ref('int_codes') }}
    where domain <> 'measurement' and unit is null
),

-- A name that very many codes share, such as Miscellaneous, names none of them.
named as (
    select
        *,
        case
            when domain = 'diagnosis' then 'diagnosis ' || code
            when words is null or count(*) over (partition by words) > {{ most_namesakes }} then domain || ' ' || code
            else words
        end as own_key
    from codes
),

keyed as (
    select
        *,
        coalesce(case when domain = 'supply' then min(
            case when domain not in ('supply', 'diagnosis') then own_key end
        ) over (partition by code) end, own_key) as item_key
    from named
),

billed as (
    select
        keyed.item_key,
        lines.cost_category,
        min(min(lines.item_group)) over (partition by keyed.item_key) as item_group,
        sum(lines.direct_cost) as direct_cost
    from {{ ref('int_stay_cost_lines') }} as lines
    inner join keyed on lines.code_id = keyed.code_id
    group by keyed.item_key, lines.cost_category
),

usual as (
    select
        *,
        -- Only a direct cost says what the hospital paid. A charge is no purchase price.
        {{ meaning('cost_category', 'cost_category') }} = 'bought'
        and (select provenance.cost_basis = 'direct cost' from {{ ref('stg_provenance') }} as provenance) as is_bought
    from (
        select * from billed
        qualify row_number() over (partition by item_key order by direct_cost desc, cost_category asc nulls last) = 1
    ) as largest
)

select
    keyed.code_id,
    keyed.domain,
    keyed.code,
    coalesce(keyed.description, keyed.code) as name,
    {{ exposure_key('keyed') }} as exposure_key,
    -- The order stands for the item before its cost line does.
    first_value(keyed.code_id) over (
        partition by keyed.item_key order by keyed.domain = 'supply', keyed.code_id
    ) as item_id,
    substr({{ finding_id('-', ["'price'", 'keyed.item_key']) }}, 1, 12) as price_key,
    -- A practice is named for its item's name or its group, which outlast a change of code.
    {{ finding_id('P', ['keyed.item_key']) }} as own_practice_id,
    {{ finding_id('P', ["coalesce('group ' || lower(usual.item_group), keyed.item_key)"]) }} as practice_id,
    {{ finding_id('P', ["'price'", 'keyed.item_key']) }} as price_practice_id,
    usual.item_key is not null as is_billed,
    usual.cost_category,
    usual.item_group,
    coalesce(usual.is_bought, false) as is_bought
from keyed
left join usual on keyed.item_key = usual.item_key
