-- One row per initiative and code that it counts: those of its item and, unless it is a price, of known substitutes.
-- An initiative whose item is not in the extract has one row with no code, since its stored baseline still names them.
with reached as (select * from {{ ref('int_finding_verdicts') }}),

items as (select * from {{ ref('int_items') }}),

overruled as (
    select own.finding_id
    from reached as own
    inner join reached as standing on own.carrier_id = standing.carrier_id and standing.stands
    group by own.finding_id
    having not max(standing.verdict = 'accepted')
),

initiatives as (
    select * from {{ ref('stg_verdicts') }}
    where
        verdict = 'accepted' and starts_on is not null and {{ regex_matches('finding_id', '^[OP][-0-9a-f]{15,21}$') }}
        and finding_id not in (select overruled.finding_id from overruled)
),

names as ({{ item_names() }}),

named as (
    select
        initiatives.finding_id,
        names.item_id,
        names.is_price
    from initiatives
    inner join names on names.name = {{ named_item('initiatives.finding_id') }}
),

-- Substitutes share an item_group, or were found to be one practice.
sets as (
    select distinct
        item_id,
        practice_id as set_id
    from items
    union all
    select distinct
        item_id,
        cast(practice_item_id as string) as set_id
    from {{ ref('item_findings') }}
    where practice_item_id is not null and lever != 'price'
),

members as (
    select distinct
        named.finding_id,
        named.is_price,
        case when named.is_price then named.item_id else other.item_id end as item_id
    from named
    inner join sets as own on named.item_id = own.item_id
    inner join sets as other on own.set_id = other.set_id
)

select
    initiatives.finding_id,
    initiatives.starts_on,
    initiatives.counts_from as accepted_on,
    families.drg_family,
    families.family_name,
    members.is_price,
    named.item_id is not null as is_named,
    items.code_id,
    items.item_id,
    case when members.is_price then items.price_key else items.exposure_key end as exposure_key,
    case when members.is_price then items.price_practice_id else items.practice_id end as practice_id
from initiatives
left join {{ ref('int_drg_families') }} as families on substr(initiatives.finding_id, 1, 10) = families.family_key
left join members on initiatives.finding_id = members.finding_id
left join named on members.finding_id = named.finding_id and members.item_id = named.item_id
left join items on members.item_id = items.item_id
