-- One row per finding and verdict that reaches it. A verdict on any code of an item, or any member of a group, reaches
-- that family's part of the practice; one on a practice reaches all its parts. Of several, the latest `stands`.
with verdicts as (
    select * from {{ ref('stg_verdicts') }}
    where verdict is not null
),

names as (
    {% for name, is_price in [
        ('exposure_key', false), ('own_practice_id', false), ('practice_id', false),
        ('price_key', true), ('price_practice_id', true),
    ] %}
    select
        {{ name }} as name,
        item_id,
        {{ is_price | lower }} as is_price
    from {{ ref('int_items') }}
    {{ 'union distinct' if not loop.last }}
    {% endfor %}
),

reached as (
    select distinct
        findings.carrier_id,
        verdicts.*,
        verdicts.finding_id like 'P%' as is_on_practice
    from verdicts
    inner join names
        on names.name = substr(verdicts.finding_id, case when verdicts.finding_id like 'P%' then 1 else 11 end)
    inner join {{ ref('int_findings') }} as findings
        on names.item_id = findings.item_id and names.is_price = findings.is_price
    where verdicts.finding_id like 'P%' or substr(verdicts.finding_id, 1, 10) = findings.family_key
)

select
    *,
    row_number() over (
        partition by carrier_id
        order by counts_from desc nulls last, is_on_practice asc, verdict = 'rejected' desc, finding_id asc
    ) = 1 as stands
from reached
