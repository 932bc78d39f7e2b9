-- One row per month of discharge: its price factor, and whether it is fully exported, coded and costed.
with stays as (
    select * from {{ ref('int_stays_with_cost_and_drg') }}
    where discharged_at is not null and coalesce(reason, '') not in ('outpatient_or_observation', 'outside_period')
),

price_index as (
    select * from {{ ref('stg_price_index') }}
    where month is not null
),

months as (
    select
        cast(date_trunc('month', discharged_at) as date) as discharge_month,
        count(*) as discharges,
        count(case when reason is null then 1 end) as stays,
        cast(sum(case when reason is null then direct_cost end) as decimal(18, 4)) as direct_cost,
        percentile_cont(0.5) within group (order by case when reason is null then cast(direct_cost as double) end)
            as median_cost,
        {{ days_between('max(discharged_at)', 'last_day(max(discharged_at))') }} as days_left
    from stays
    group by all
),

-- A month that the index lacks takes the nearest earlier one's value, or else the first.
priced as (
    select
        months.*,
        price_index.value as index_value,
        price_index.month = months.discharge_month as is_in_index
    from months
    left join price_index on true
    qualify row_number() over (
        partition by months.discharge_month
        order by
            price_index.month > months.discharge_month,
            abs({{ days_between('price_index.month', 'months.discharge_month') }})
    ) = 1
),

numbered as (
    select
        *,
        row_number() over (order by discharge_month desc) as from_end
    from priced
),

-- The latest three months are judged against the year before each. Under six months cannot show what is usual, so
-- the bar is then their lowest, less the spread between them.
usual as (
    select
        numbered.discharge_month,
        percentile_cont(0.5) within group (order by earlier.discharges) as discharges,
        percentile_cont(0.5) within group (order by earlier.stays * 1e0 / earlier.discharges) as usable_share,
        case
            when count(*) < 6 then 2 * min(earlier.discharges) - max(earlier.discharges)
            else percentile_cont(0.5) within group (order by earlier.discharges)
        end as due_discharges,
        case
            when count(*) < 6 then min(earlier.median_cost) * min(earlier.median_cost) / max(earlier.median_cost)
            else percentile_cont(0.5) within group (order by earlier.median_cost)
        end as due_cost
    from numbered
    inner join numbered as earlier on earlier.from_end - numbered.from_end between 1 and 12
    where numbered.from_end <= 3
    group by numbered.discharge_month
),

judged as (
    select
        numbered.*,
        -- Each shortfall must be both large and beyond chance.
        coalesce(
            usual.due_discharges - numbered.discharges > greatest(0.3 * usual.discharges, 3 * sqrt(usual.discharges))
            or numbered.from_end = 1 and numbered.days_left > 3 and numbered.days_left * usual.discharges / 30 > 7
            or usual.usable_share * numbered.discharges - numbered.stays > greatest(
                0.1 * numbered.discharges,
                1 + 3 * sqrt(numbered.discharges * usual.usable_share * (1 - usual.usable_share))
            )
            or ln(usual.due_cost / numbered.median_cost) > greatest(0.25, 4 / sqrt(nullif(numbered.stays, 0))),
            false
        ) as falls_short
    from numbered
    left join usual on numbered.discharge_month = usual.discharge_month
)

select
    discharge_month,
    discharges,
    stays,
    direct_cost,
    is_in_index,
    coalesce(first_value(index_value) over (order by stays = 0, from_end) / index_value, 1e0) as price_factor,
    -- A short month that a full one follows was only quiet.
    not min(falls_short) over (order by from_end) as is_complete
from judged
