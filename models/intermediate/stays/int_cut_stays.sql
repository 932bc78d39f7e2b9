-- One row per stay that was in hospital on days that costs leaves out, as when lines were chosen by service_date.
-- Such a stay would look cheap. A day's fullness is its lines against those of a typical line's day.
{{ config(materialized='view') }}

with days as (
    select
        cast(service_date as date) as service_day,
        count(*) * 1e0 / sum(count(*)) over () as share
    from {{ ref('input_costs') }}
    group by cast(service_date as date)
),

spaced as (
    select
        *,
        share / exp(sum(share * ln(share)) over () / sum(share) over ()) as fullness,
        {{ days_between('lag(service_day) over (order by service_day)', 'service_day') }} as days_since_last
    from days
    where service_day is not null
),

-- A few lines may stray past a cut, so its edge is sought among all days, and again among the fuller ones.
-- Lines that bear the date of their week or month leave days out without lacking any.
bulk as (
    select
        floors.least_fullness,
        spaced.service_day
    from spaced
    inner join (values (0e0), (0.05e0), (0.3e0)) as floors (least_fullness) on spaced.fullness > floors.least_fullness
    where (select sum(case when daily.days_since_last <= 3 then daily.share end) from spaced as daily) > 0.5
),

-- The time before the bulk of lines, after it, and any week without it.
gaps as (
    select * from (
        select
            least_fullness,
            lag(service_day) over (partition by least_fullness order by service_day) as after_day,
            service_day as before_day
        from bulk
        union all
        select
            least_fullness,
            max(service_day) as after_day,
            cast(null as date) as before_day
        from bulk
        group by least_fullness
    ) as steps
    where coalesce({{ days_between('after_day', 'before_day') }} > 7, true)
),

stays as (
    select
        stays.stay_key,
        stays.admitted_at,
        stays.discharged_at,
        cast(min(costs.first_service_date) as date) as first_day,
        cast(max(costs.last_service_date) as date) as last_day,
        {{ days_between('stays.admitted_at', 'min(costs.first_service_date)') }} as days_to_first,
        {{ days_between('max(costs.last_service_date)', 'stays.discharged_at') }} as days_from_last
    from {{ ref('stg_costs') }} as costs
    inner join {{ ref('int_bills') }} as bills on costs.bill = bills.bill
    inner join {{ ref('int_stay_dates') }} as stays on bills.stay_key = stays.stay_key
    where costs.first_service_date is not null
    group by stays.stay_key, stays.admitted_at, stays.discharged_at
),

-- How soon stays' lines begin, and how late they end. Null if lines bear another date, such as that of the bill.
habits as (
    select
        {% for name in ['days_to_first', 'days_from_last'] %}
        case
            when avg(case when {{ name }} <= 0 then 1e0 else 0e0 end) >= 0.9 then 0
            when avg(case when {{ name }} <= 1 then 1e0 else 0e0 end) >= 0.7 then 1
        end as {{ name }},
        {% endfor %}
        count(*) as stay_count
    from stays
    where {{ days_between('admitted_at', 'discharged_at') }} > 1
),

in_gaps as (
    select
        stays.stay_key,
        gaps.least_fullness,
        gaps.after_day,
        -- Whether the stay's lines stop at the gap or go on into it. A total on one day shows neither.
        case
            when gaps.least_fullness = 0 then 1
            when stays.first_day = stays.last_day then null
            when stays.first_day >= gaps.before_day or stays.last_day <= gaps.after_day then 1
            when stays.last_day >= gaps.before_day or stays.first_day <= gaps.after_day then 0
        end as stops
    from stays
    cross join habits
    cross join gaps
    where
        habits.stay_count >= 10 and coalesce(habits.days_to_first, habits.days_from_last) is not null
        and (gaps.before_day is null or coalesce(
            {{ days_between('stays.admitted_at', 'gaps.before_day') }} > habits.days_to_first,
            cast(stays.discharged_at as date) < gaps.before_day
        ))
        and (gaps.after_day is null or coalesce(
            {{ days_between('gaps.after_day', 'stays.discharged_at') }} > habits.days_from_last,
            cast(stays.admitted_at as date) > gaps.after_day
        ))
),

judged as (
    select
        stay_key,
        sum(stops) over (partition by least_fullness, after_day) as stays_stopping,
        count(stops) over (partition by least_fullness, after_day) as stays_at_edge
    from in_gaps
)

-- A whole extract thins out too, but its stays keep their lines, though one alone may begin a little before they do.
select distinct stay_key from judged
where stays_stopping > 1 and 3 * stays_stopping >= 2 * stays_at_edge
