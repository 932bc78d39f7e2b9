-- One row per initiative and complete month from its start. A month keeps its figures once they are published.
with figures as (select * from {{ ref('initiative_figures') }}),

months as (
    select
        *,
        {{ as_decimal('baseline_cost', 2) }} - {{ as_decimal('actual_cost', 2) }} as saving,
        sum({{ as_decimal('baseline_cost', 2) }} - {{ as_decimal('actual_cost', 2) }})
            over (partition by finding_id order by month) as cumulative
    from figures
    where part = 'month'
),

savings as (
    select
        months.finding_id,
        months.month,
        months.stays,
        months.baseline_cost,
        round(months.actual_cost, 2) as actual_cost,
        cast(months.saving as double) as saving,
        round(cast(months.saving as double) - 1.96 * months.saving_error, 2) as saving_low,
        round(cast(months.saving as double) + 1.96 * months.saving_error, 2) as saving_high,
        round(cast(months.saving as double) * whole.variable_share, 2) as variable_saving,
        cast(months.cumulative as double) as cumulative_saving,
        round(cast(months.cumulative as double) - 1.96 * months.cumulative_error, 2) as cumulative_low,
        round(cast(months.cumulative as double) + 1.96 * months.cumulative_error, 2) as cumulative_high,
        months.catch_up,
        months.earlier_saving,
        months.restated_because
    from months
    inner join figures as whole on months.finding_id = whole.finding_id and whole.part = 'initiative'
)

{{ labelled('savings') }}
