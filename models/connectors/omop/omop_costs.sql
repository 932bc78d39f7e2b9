-- One row per cost line. With no money in cost, one row per stay: its bed-days, and every output says so.
{{ config(enabled=connector() == 'omop', materialized='table') }}
{% set is_dated = 'started_at = ' ~ midnight_before('started_at') ~ ' or ended_at = ' ~ midnight_before('ended_at') %}

select
    -- A cost whose event is not in the source has an id that matches no stay.
    coalesce(encounter_id, 'no event') as encounter_id,
    coalesce(cost_id, case when tier = 'rest' then 'rest' end) as line_id,
    coalesce(
        {{ revenue_category("nullif(revenue_code, '0001')") }},
        case domain
            when 'drug' then 'Drugs' when 'device' then 'Devices' when 'procedure' then 'Procedures'
            when 'measurement' then 'Laboratory' else 'Not itemised'
        end
    ) as cost_category,
    coalesce(code, nullif(revenue_code, '0001')) as item_code,
    case
        when code is not null then description
        else {{ revenue_category("nullif(revenue_code, '0001')") }} || ' ' || revenue_code
    end as description,
    nullif(quantity, 0) as quantity,
    {{ amount_or_unreadable('amount', 'is_unreadable') }} as direct_cost
from {{ ref('omop_cost_lines') }}
where fate is null and (tier <> 'rest' or amount <> 0 or is_unreadable)
union all
select
    visit_occurrence_id as encounter_id,
    'days' as line_id,
    null as cost_category,
    null as item_code,
    null as description,
    null as quantity,
    -- With only dates, a stay that ends on its first day is one day.
    cast(cast(case
        when {{ is_dated }} then greatest({{ days_between('started_at', 'ended_at') }}, 1)
        else {{ hours_between('started_at', 'ended_at') }} / 24
    end as decimal(18, 4)) as string) as direct_cost
from {{ ref('omop_visits') }}
where is_stay and ended_at is not null and (select count(cost.cost_basis) from {{ ref('omop_cost_rows') }} as cost) = 0
