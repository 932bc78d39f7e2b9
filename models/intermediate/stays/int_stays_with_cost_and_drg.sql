-- One row per stay: its cost, and the first reason why it cannot be used. This is the merge of costs and DRGs.
with stays as (select * from {{ ref('int_stay_dates') }}),

given as (
    select
        stay_key,
        cast(sum(direct_cost) as decimal(18, 4)) as direct_cost,
        cast(sum(variable_cost) as decimal(18, 4)) as variable_cost,
        sum(row_count) as cost_rows,
        max(has_restated_line) as has_restated_line,
        max(has_uncosted_line) as has_uncosted_line,
        max(has_unreadable_line) as has_unreadable_line
    from {{ ref('int_bills') }}
    group by stay_key
),

estimates as (
    select
        stay_key,
        cast(sum(charge) as decimal(18, 4)) as charges,
        cast(sum(direct_cost) as decimal(18, 4)) as direct_cost,
        max(lacks_ratio) as lacks_ratio
    from {{ ref('int_estimated_costs') }}
    where line_kind <> 'repeat'
    group by stay_key
),

costs as (
    select
        given.stay_key,
        coalesce(estimates.direct_cost, given.direct_cost) as direct_cost,
        estimates.charges,
        estimates.lacks_ratio,
        given.variable_cost,
        given.cost_rows,
        given.has_restated_line,
        given.has_uncosted_line,
        given.has_unreadable_line
    from given
    left join estimates on given.stay_key = estimates.stay_key
),

drgs as (
    select
        stay_key,
        max(reason is null) as is_usable,
        min(reason) as reason
    from {{ ref('int_final_drgs') }}
    group by stay_key
)

select
    stays.stay_key,
    stays.discharged_at,
    costs.direct_cost,
    costs.charges,
    costs.variable_cost,
    cast(coalesce(costs.cost_rows, 0) as bigint) as cost_rows,
    case
        when stays.is_conflicting then 'conflicting_encounter'
        when not stays.is_inpatient then 'outpatient_or_observation'
        when stays.has_unreadable_date then 'unreadable_date'
        when stays.is_open then 'still_open'
        when stays.stay_hours < 0 then 'discharge_before_admission'
        when
            cast(stays.discharged_at as date) < {{ setting_sql('period_start') }}
            or cast(stays.discharged_at as date) > {{ setting_sql('period_end') }} then 'outside_period'
        when costs.has_restated_line then 'conflicting_cost_lines'
        when costs.has_unreadable_line then 'unreadable_cost'
        when costs.direct_cost is null then 'missing_cost'
        when costs.has_uncosted_line then 'charge_without_cost'
        when costs.lacks_ratio then 'no_cost_ratio'
        when cut_stays.stay_key is not null then 'partial_cost'
        when costs.direct_cost = 0 then 'zero_cost'
        when costs.direct_cost < 0 then 'negative_cost'
        when drgs.stay_key is null then 'missing_drg'
        when not drgs.is_usable then drgs.reason
    end as reason
from stays
left join costs on stays.stay_key = costs.stay_key
left join {{ ref('int_cut_stays') }} as cut_stays on stays.stay_key = cut_stays.stay_key
left join drgs on stays.stay_key = drgs.stay_key
