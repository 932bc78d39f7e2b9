-- One row per bill, and whether a later one voids or replaces it. Tuva has no column that ties the two, so they are
-- matched by payer, patient, facility and dates.
{{ config(enabled=connector() == 'tuva', materialized='table') }}

with headers as (
    select
        bill,
        coalesce(max(claim_id), bill) as claim_id,
        concat_ws(':', max(data_source), max(payer)) as feed,
        coalesce(max(person_id), bill) as person,
        coalesce(max(facility_npi), max(billing_npi), '') as facility,
        -- The bill type's last character: 1 a whole stay, 2 to 4 its parts, 5 late charges, 8 a void.
        coalesce(substr(max(bill_type), 3, 1), '') as frequency,
        coalesce(max(bill_type) like '12%', false) as is_ancillary,
        coalesce(min(admission_date), min(claim_start_date)) as admitted_on,
        coalesce(min(claim_start_date), min(admission_date)) as starts_on,
        coalesce(max(claim_end_date), max(discharge_date)) as ends_on,
        {% for name in [
            'person_id', 'payer', 'discharge_date', 'paid_date', 'admit_source_code', 'admit_type_code',
            'discharge_disposition_code', 'drg_code_type', 'drg_code', 'ms_drg_code', 'apr_drg_code', 'rendering_npi',
            'is_unreadable', 'may_be_repeated', 'bill_amount',
        ] %}
        max({{ name }}) as {{ name }},
        {% endfor %}
        sum(amount) as given_amount
    from {{ ref('tuva_bill_lines') }}
    group by bill
),

-- 7 is the hospital's replacement, and the letters are the payer's. A negative claim only takes money back.
bills as (
    select
        *,
        coalesce(bill_amount, 0) >= 0 and frequency in ('7', 'F', 'G', 'H', 'I', 'J', 'K', 'M', 'P', 'Q')
            as is_replacement,
        concat_ws(' ', cast(ends_on as string), lpad(claim_id, 99, '0'), bill) as recency
    from headers
),

pairs as (
    select
        later.bill as later_bill,
        earlier.bill as earlier_bill,
        earlier.paid_date,
        earlier.is_replacement,
        later.is_replacement and (
            not earlier.is_replacement or earlier.paid_date < later.paid_date
            or earlier.recency < later.recency
        ) as replaces,
        later.claim_id = earlier.claim_id as is_same_claim,
        coalesce(abs(later.bill_amount) = earlier.bill_amount, false) as is_same_amount,
        later.frequency = '8' as is_void,
        later.bill_amount < 0 as is_credit,
        -- A void with another amount, and no later date, may be of a claim that is already gone.
        coalesce(later.bill_amount, 0) = 0 or earlier.paid_date < later.paid_date as may_void_any,
        earlier.frequency <> '8' and coalesce(earlier.bill_amount, 0) >= 0 as can_be_voided
    from bills as later
    inner join bills as earlier
        on
            later.person = earlier.person and later.facility = earlier.facility and later.feed = earlier.feed
            and later.is_ancillary = earlier.is_ancillary and later.bill <> earlier.bill
    where
        coalesce(earlier.paid_date <= later.paid_date, true) and (
            later.claim_id = earlier.claim_id or later.starts_on = earlier.starts_on
            or earlier.starts_on < later.ends_on and later.starts_on < earlier.ends_on
        )
),

-- A void, or a credit of the whole amount, takes back one claim. The stay may be billed again afterwards.
voids as (
    select * from pairs
    where can_be_voided and (is_void and (is_same_claim or may_void_any) or (is_void or is_credit) and is_same_amount)
    qualify row_number() over (
        partition by later_bill
        order by
            is_same_amount desc, is_same_claim desc, paid_date desc nulls last, is_replacement desc, earlier_bill asc
    ) = 1
),

undone as (
    select
        bills.*,
        case
            when
                bills.frequency = '8'
                or bills.bill in (select voids.earlier_bill from voids)
                or bills.bill in (select voids.later_bill from voids) then 'void'
            when bills.bill in (
                select pairs.earlier_bill from pairs
                where pairs.replaces
            ) then 'replaced'
        end as undone_as
    from bills
)

-- A claim sent twice has a new claim_id, and the same days and amount. Late charges may be equal by chance.
select
    *,
    coalesce(undone_as, case
        when
            frequency not in ('5', '') and bill_amount > 0 and starts_on is not null and row_number() over (
                partition by person, facility, feed, is_ancillary, frequency, starts_on, ends_on, bill_amount, undone_as
                order by bill
            ) > 1 then 'duplicate'
    end) as fate
from undone
