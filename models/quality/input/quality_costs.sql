-- Whether costs can be trusted as a whole: not if most match no stay, many name none, or they miss the ledger's total.
-- Each branch of the union is one check, written as a row.
-- noqa: disable=AL03,LT09,LT14
{% set most = setting('max_excluded_share') %}

with stays as (select * from {{ ref('int_stays_with_cost_and_drg') }}),

extract as (
    select
        cast(min(discharged_at) as date) as first_day,
        cast(max(discharged_at) as date) as last_day
    from stays
),

bills as (
    select
        bill,
        cast(min(coalesce(discharge_date, admit_date, first_service_date)) as date) as dated_on,
        sum(rows_without_id) as rows_without_id
    from {{ ref('stg_costs') }}
    where line_kind <> 'total'
    group by bill
),

-- Costs from outside the period that the user chose need no stay. With no such choice, encounters may be cut short.
judged as (
    select
        matches.*,
        bills.rows_without_id,
        bills.dated_on not between extract.first_day and extract.last_day as is_outside_extract
    from {{ ref('int_bills') }} as matches
    inner join bills on matches.bill = bills.bill
    cross join extract
    left join stays on matches.stay_key = stays.stay_key
    where
        coalesce(stays.reason, '') <> 'outpatient_or_observation'
        and (matches.reason is null or not coalesce(bills.dated_on < {{ setting_sql('period_start') }}, false))
        and (matches.reason is null or not coalesce(bills.dated_on > {{ setting_sql('period_end') }}, false))
),

files as (
    select min(label) as label from {{ ref('input_profile') }}
    where table_name = 'costs'
),

counts as (
    select
        (select files.label from files) as label,
        sum(row_count) as row_count,
        sum(abs(direct_cost)) as direct_cost,
        sum(rows_without_id) as rows_without_id,
        sum(case when reason is not null then row_count end) as lost_rows,
        sum(case when reason = 'cost_matches_two_stays' then row_count end) as shared_rows,
        sum(case when reason is not null and is_outside_extract then row_count end) as outside_rows,
        sum(case when reason is not null then abs(direct_cost) end) as lost_cost
    from judged
),

ledger as (
    select
        cast(coalesce(sum(direct_cost), 0) as double) as given,
        {{ setting_sql('ledger_total') }} as stated
    from {{ ref('int_bills') }}
),

found as (
    select
        'costs_unmatched', 'costs', 'encounter_id', lost_rows, lost_cost,
        'In ' || label || ', ' || {{ in_words('lost_rows') }} || ' of ' || {{ in_words('row_count') }} || ' cost rows ('
        || coalesce({{ in_words('100 * lost_cost / nullif(direct_cost, 0)') }}, '0') || '% of the money) match '
        || case
            when shared_rows > lost_rows / 2 then 'more than one stay.'
            when rows_without_id > lost_rows / 2 then 'no stay, most for want of an id.'
            when outside_rows > lost_rows / 2 then 'no stay, and most are dated outside the discharges in encounters.'
            else 'no stay: their encounter_id, account_id, or patient_id and dates are not in encounters.'
        end,
        case
            when shared_rows > lost_rows / 2 then 'Add encounter_id. '
            when rows_without_id > lost_rows / 2 then 'Fill it in on every row. '
            when outside_rows > lost_rows / 2
                then 'If encounters is whole, give its period in the vars period_start and period_end. '
            else ''
        end || 'To go on without them, raise the var max_excluded_share.', 4
    from counts
    -- A row with no id may be part of a stay that is scored, as under a merged cell, so fewer of those are let through.
    where
        lost_rows > {{ most }} * row_count or lost_cost > {{ most }} * direct_cost
        or rows_without_id > power({{ most }}, 2) * row_count
    union all
    select
        'ledger_total_differs', 'costs', 'direct_cost', null, abs(given - stated),
        'The lines of costs add up to ' || {{ in_words('given') }} || ', but the var ledger_total is '
        || {{ in_words('stated') }} || '.',
        case
            when given > stated then 'Look for a file, sheet or period that is there twice.'
            else 'Look for a missing file, an export cut short or amounts that are not numbers.'
        end, 3
    -- One part in 100,000 allows for lines rounded to the cent, and is far less than a day's costs.
    from ledger where abs(given - stated) > greatest(1, stated / 1e5)
)

{{ as_checks('found') }}
