-- The claims' money that is in no stay, with its reason, and what was found about the source.
-- The rows named claims_*, with reconciliation, add up to the whole column of amounts.
-- noqa: disable=AL03,LT09,LT14
{{ config(enabled=connector() == 'tuva', materialized='table', post_hook='{{ costvar.stop_on_checks() }}') }}

with bills as (select * from {{ ref('tuva_bills') }}),

stay_bills as (select * from {{ ref('tuva_stay_bills') }}),

fates as (
    select 'not_inpatient' as fate, row_count, amount from {{ ref('tuva_lines') }} where bill is null
    union all
    select 'amount_repeated', 1, given_amount - coalesce(bill_amount, 0) from bills
    where given_amount <> coalesce(bill_amount, 0)
    union all
    select fate, 1, bill_amount from bills where fate is not null
    union all
    select case when is_second_payer then 'second_payer' else 'partial_stay' end, 1, bill_amount from stay_bills
    where is_second_payer or is_partial
),

explained as (
    select words.* from (
        values
        ('not_inpatient', 'Lines are of professional, outpatient or other non-hospital claims.', 'Nothing.'),
        (
            'amount_repeated', 'Claims have their amount on each line, a 0001 line of totals, or a line twice.'
            || ' Each was counted once, and this is the rest.', 'Nothing.'
        ),
        ('void', 'Claims are voids or reversals, or were taken back by one.', 'Nothing.'),
        ('replaced', 'Claims were replaced by a later one.', 'Nothing.'),
        ('duplicate', 'Claims repeat the patient, payer, bill type, days and amount of another.', 'Nothing.'),
        ('second_payer', 'Claims are for days that another payer or data_source has, with more money.', 'Nothing.'),
        (
            'partial_stay', 'Claims are of stays with days on no bill that has an amount. They are missing_cost.',
            'Export every interim bill of each stay, with its amount.'
        )
    ) as words (fate, detail, action)
),

basis as (select replace(max(cost_basis), ' ', '_') as amount_column from {{ ref('tuva_lines') }}),

found as (
    select
        'claims_' || fates.fate, 'medical_claim', basis.amount_column, sum(fates.row_count), sum(fates.amount),
        explained.detail, explained.action, null
    from fates
    inner join explained on fates.fate = explained.fate
    cross join basis
    group by fates.fate, basis.amount_column, explained.detail, explained.action
    union all
    select
        'equal_claim_lines', 'medical_claim', max(basis.amount_column), count(*), sum(stay_bills.bill_amount),
        'Claims have one amount on every line, though their payer prices most claims by line. Every line was counted.',
        'If that amount is that of the whole claim, put it on one line, or give those claims their own data_source.',
        null
    from stay_bills cross join basis where stay_bills.may_be_repeated
    union all
    select
        'no_inpatient_claims', 'medical_claim', 'bill_type_code', null, null,
        'No claim in medical_claim is an inpatient one that stands.',
        'Include institutional claims of bill type 11x.', 1
    from stay_bills having count(*) = 0
    union all
    select
        'no_claim_amounts', 'medical_claim', 'allowed_amount', null, null,
        'No inpatient claim in medical_claim has an allowed_amount or a paid_amount.', 'Add one of them.', 2
    from stay_bills having count(bill_amount) = 0
    union all
    {{ source_notes(ref('tuva_columns')) }}
)

{{ as_checks('found') }}
