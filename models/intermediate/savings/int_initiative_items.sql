-- One row per stay and item that savings are measured from, in the money of its day: every billed item, since any may
-- become a substitute; the initiatives' unbilled ones; and the diagnoses that patients came with.
{{ config(materialized='view') }}

with items as (select * from {{ ref('int_items') }}),

followed as (select item_id from {{ ref('int_initiative_codes') }})

select
    lines.stay_id,
    items.item_id,
    cast(sum(lines.quantity) as double) as units,
    cast(sum(lines.direct_cost) as double) as cost,
    cast(sum(lines.variable_cost) as double) as variable_cost
from {{ ref('int_stay_cost_lines') }} as lines
inner join items on lines.code_id = items.code_id
group by all
union all
select
    had.stay_id,
    items.item_id,
    cast(sum(cast(coalesce(had.quantity, 1) as decimal(18, 4))) as double) as units,
    0 as cost,
    null as variable_cost
from {{ ref('int_stay_codes') }} as had
inner join items on had.code_id = items.code_id
where
    had.is_exposure and not items.is_billed and (
        had.domain = 'diagnosis' and (had.is_present_on_admission or had.early_events > 0)
        or items.item_id in (select followed.item_id from followed)
    )
group by all
