-- One row per usable stay, and one per reason for the rest: every encounter and every cent of the input, once.
-- Each branch of the union is one case, written as a row.
-- noqa: disable=AL03,LT09,LT14
{% set has_costs = 'not (select provenance.has_charges from ' ~ ref('stg_provenance') ~ ' as provenance)' %}

with fates as (
    select stays.stay_id, judged.reason, 1 as stays, judged.direct_cost, judged.charges
    from {{ ref('int_stays_with_cost_and_drg') }} as judged
    left join {{ ref('int_usable_stays') }} as stays on judged.stay_key = stays.encounter_id
    union all
    select null, 'merged_into_stay', 1, 0, null
    from {{ ref('int_encounters_by_stay') }}
    where stay_key <> encounter_id
    union all
    select null, 'no_encounter_id', row_count, 0, null
    from {{ ref('stg_ids') }}
    where table_name = 'encounters' and column_name = 'encounter_id' and is_blank
    union all
    select null, reason, 0, direct_cost, null
    from {{ ref('int_bills') }}
    where reason is not null and {{ has_costs }}
    union all
    select null, 'repeated_cost_line', 0, direct_cost, null
    from {{ ref('stg_costs') }}
    where line_kind = 'repeat' and {{ has_costs }}
    union all
    select null, case when line_kind = 'repeat' then 'repeated_cost_line' else reason end, 0, direct_cost, charge
    from {{ ref('int_estimated_costs') }}
    where line_kind = 'repeat' or reason is not null
)

select
    stay_id,
    reason,
    cast(sum(stays) as int) as stays,
    cast(coalesce(sum(direct_cost), 0) as decimal(18, 4)) as direct_cost,
    cast(sum(charges) as decimal(18, 4)) as charges
from fates
group by stay_id, reason
