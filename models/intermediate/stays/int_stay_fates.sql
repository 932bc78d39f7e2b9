-- One row per usable stay, and one per reason for the rest: every encounter and every cent of the input, once.
-- Each branch of the union is one case, written as a row.
-- noqa: disable=AL03,LT09,LT14
with fates as (
    select stays.stay_id, judged.reason, 1 as stays, judged.direct_cost
    from {{ ref('int_stays_with_cost_and_drg') }} as judged
    left join {{ ref('int_usable_stays') }} as stays on judged.stay_key = stays.encounter_id
    union all
    select null, 'merged_into_stay', 1, 0
    from {{ ref('int_encounters_by_stay') }}
    where stay_key <> encounter_id
    union all
    select null, 'no_encounter_id', row_count, 0
    from {{ ref('stg_ids') }}
    where table_name = 'encounters' and column_name = 'encounter_id' and is_blank
    union all
    select null, reason, 0, direct_cost
    from {{ ref('int_bills') }}
    where reason is not null
    union all
    select null, 'repeated_cost_line', 0, direct_cost
    from {{ ref('stg_costs') }}
    where line_kind = 'repeat'
)

select
    stay_id,
    reason,
    cast(sum(stays) as int) as stays,
    cast(coalesce(sum(direct_cost), 0) as decimal(18, 4)) as direct_cost
from fates
group by stay_id, reason
