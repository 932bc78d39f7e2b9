-- One row per bill, with the one stay that it belongs to: by encounter, else by account, else by patient and dates.
-- Its direct_cost is the amount as given, which may be a charge: see int_estimated_costs.
with costs as (
    select * from {{ ref('stg_costs') }}
    where line_kind <> 'total'
),

encounter_stays as (select * from {{ ref('int_encounters_by_stay') }}),

stays as (select * from {{ ref('int_stay_dates') }}),

bills as (
    select
        bill,
        encounter_id,
        account_id,
        patient_id,
        admit_date,
        discharge_date,
        sum(row_count) as row_count,
        sum(case when line_kind <> 'repeat' then direct_cost end) as direct_cost,
        sum(case when line_kind = 'cost' then variable_cost end) as variable_cost,
        max(line_kind = 'restated') as has_restated_line,
        max(line_kind = 'uncosted') as has_uncosted_line,
        max(line_kind = 'unreadable') as has_unreadable_line
    from costs
    group by all
),

accounts as (
    select distinct
        account_id,
        stay_key
    from encounter_stays
    where account_id is not null
),

{% set same_days %}
    cast(bills.admit_date as date) = cast(stays.admitted_at as date)
    and cast(bills.discharge_date as date) = cast(stays.discharged_at as date)
{% endset %}
{% set inside %}
    cast(bills.admit_date as date) >= cast(stays.arrived_at as date)
    and cast(bills.admit_date as date) <= cast(coalesce(stays.discharged_at, bills.admit_date) as date)
    and coalesce(cast(bills.discharge_date as date) <= cast(stays.discharged_at as date), true)
{% endset %}

-- The lower its rank, the better a stay fits. An interim bill lies inside its stay.
fits as (
    select
        bills.bill,
        stays.stay_key,
        stays.is_inpatient,
        case when {{ inside }} then 1 else 2 end as fit
    from bills
    inner join accounts on bills.account_id = accounts.account_id
    inner join stays on accounts.stay_key = stays.stay_key
    where bills.encounter_id is null
    union all
    select
        bills.bill,
        stays.stay_key,
        stays.is_inpatient,
        case
            when bills.admit_date = stays.admitted_at and bills.discharge_date = stays.discharged_at then 3
            when {{ same_days }} then 4
            else 5
        end as fit
    from bills
    inner join stays on bills.patient_id = stays.patient_id and {{ inside }}
    where bills.encounter_id is null
),

best_fits as (
    select
        bill,
        min(stay_key) as stay_key,
        count(*) as stay_count
    from (
        select * from fits
        qualify rank() over (partition by bill order by fit, not is_inpatient) = 1
    ) as ranked
    group by bill
)

select
    bills.bill,
    coalesce(encounter_stays.stay_key, case when best_fits.stay_count = 1 then best_fits.stay_key end) as stay_key,
    case
        when best_fits.stay_count > 1 then 'cost_matches_two_stays'
        when coalesce(encounter_stays.stay_key, best_fits.stay_key) is null then 'cost_matches_no_stay'
    end as reason,
    cast(bills.row_count as bigint) as row_count,
    cast(bills.direct_cost as decimal(18, 4)) as direct_cost,
    cast(bills.variable_cost as decimal(18, 4)) as variable_cost,
    bills.has_restated_line,
    bills.has_uncosted_line,
    bills.has_unreadable_line
from bills
left join encounter_stays on bills.encounter_id = encounter_stays.encounter_id
left join best_fits on bills.bill = best_fits.bill
