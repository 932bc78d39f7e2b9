-- One row per bill that stands, with its stay: a patient's bills from one facility that continue one another.
{{ config(enabled=connector() == 'tuva', materialized='table') }}
{% set in_order = "order by starts_on nulls last, frequency = '5', is_ancillary, ends_on nulls last, bill" %}
{% set of_patient = 'over (partition by person, facility ' ~ in_order %}
{% set so_far = ' rows between unbounded preceding and 1 preceding)' %}

with bills as (
    select
        *,
        coalesce(discharge_disposition_code = '30', frequency in ('2', '3')) as is_interim,
        frequency in ('3', '4', '5') or is_ancillary as is_sequel
    from {{ ref('tuva_bills') }}
    where fate is null
),

neighbours as (
    select
        *,
        {{ days_between('max(ends_on) ' ~ of_patient ~ so_far, 'starts_on') }} as days_since,
        lag(is_interim) {{ of_patient }}) as follows_interim,
        lag(admitted_on) {{ of_patient }}) = admitted_on as is_same_admission,
        lag(starts_on) {{ of_patient }}) = starts_on and lag(ends_on) {{ of_patient }}) = ends_on as has_same_days
    from bills
),

-- A whole bill with its own admission is a stay, even on the day of a discharge.
numbered as (
    select
        *,
        count(case
            when has_same_days or is_same_admission and days_since < 0 then null
            when (follows_interim or is_sequel) and (days_since <= 1 or is_same_admission) then null
            else 1
        end) {{ of_patient }}) as stay_number
    from neighbours
),

feeds as (
    select
        *,
        sum(bill_amount) over (partition by person, facility, stay_number, feed) as feed_amount,
        min(starts_on) over (partition by person, facility, stay_number, feed) as feed_starts_on,
        max(ends_on) over (partition by person, facility, stay_number, feed) as feed_ends_on
    from numbered
),

-- Two payers, or two feeds, may have the same days. The one with most money counts.
{% set of_largest = 'over (partition by person, facility, stay_number order by feed_amount desc nulls last, feed)' %}
payers as (
    select
        *,
        coalesce(feed <> first_value(feed) {{ of_largest }} and (
            starts_on = first_value(feed_starts_on) {{ of_largest }}
            or starts_on < first_value(feed_ends_on) {{ of_largest }}
            and ends_on > first_value(feed_starts_on) {{ of_largest }}
        ), false) as is_second_payer
    from feeds
),

{% set of_stay = 'over (partition by person, facility, stay_number, is_second_payer' %}
{% set last_first = "order by coalesce(bill_amount < 0, false) asc, frequency = '5' asc, is_ancillary asc, "
    ~ 'ends_on desc nulls last, is_interim asc, bill asc' %}
ordered as (
    select
        *,
        row_number() {{ of_stay }} {{ in_order }}) = 1 and not is_second_payer as is_first,
        row_number() {{ of_stay }} {{ last_first }}) = 1 and not is_second_payer as is_last,
        {{ days_between('max(ends_on) ' ~ of_stay ~ ' ' ~ in_order ~ so_far, 'starts_on') }} as days_unbilled
    from payers
),

-- A stay is named for its first claim. One whose first days, or some between, are on no bill would look cheap.
named as (
    select
        *,
        case
            when not is_first then null
            when count(*) over (partition by claim_id, is_first) > 1 then bill
            else claim_id
        end as stay_name,
        not is_second_payer and not is_ancillary and frequency <> '5' and coalesce(
            bill_amount is null or days_unbilled > 1
            or is_first and (frequency in ('3', '4') or {{ days_between('admitted_on', 'starts_on') }} > 1),
            false
        ) as follows_gap
    from ordered
)

select
    *,
    max(stay_name) over (partition by person, facility, stay_number) as encounter_id,
    max(follows_gap) over (partition by person, facility, stay_number) as is_partial,
    min(admitted_on) over (partition by person, facility, stay_number) as stay_admitted_on
from named
