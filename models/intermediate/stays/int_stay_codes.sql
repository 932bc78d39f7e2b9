-- One row per usable stay and code: whether it is an exposure, and whether it was known early enough to be a feature.
-- noqa: disable=AL03
{{ config(materialized='view') }}

with tallies as (
    select * from {{ ref('int_event_tallies') }}
    where left_out is null
),

-- An item that was credited in full was not used.
supplies as (
    select
        stay_id,
        code_id,
        1 as events,
        min(first_hours) as first_hours
    from {{ ref('int_stay_cost_lines') }}
    where code_id is not null
    group by stay_id, code_id
    having sum(direct_cost) > 0 or sum(direct_cost) = 0 and sum(quantity) > 0
),

not_events as (
    select
        stay_id,
        code_id,
        'supply' as domain,
        events,
        first_hours
    from supplies
    union all
    select
        stay_id,
        code_id,
        'diagnosis',
        0,
        null
    from {{ ref('int_earlier_diagnoses') }}
)

select
    stay_id,
    code_id,
    domain,
    domain <> 'measurement' as is_exposure,
    cast(events as int) as events,
    first_hours,
    ordered_by,
    quantity,
    is_principal,
    coalesce(not always_on_admission, false) as is_complication,
    coalesce(ever_on_admission, false) as is_present_on_admission,
    early_events,
    early_mean,
    early_min,
    early_max
from tallies
union all
select
    stay_id,
    code_id,
    domain,
    domain = 'supply',
    cast(events as int),
    first_hours,
    null,
    null,
    false,
    false,
    false,
    case when domain = 'supply' then 0 else 1 end,
    null,
    null,
    null
from not_events
