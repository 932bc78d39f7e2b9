-- The money in cost that is in no visit's cost, with its reason, and what was found about the source.
-- The rows named cost_rows_*, with reconciliation, add up to the whole column of amounts.
-- noqa: disable=AL03,LT09,LT14
{{ config(enabled=connector() == 'omop', materialized='table', post_hook='{{ costvar.stop_on_checks() }}') }}

with lines as (select * from {{ ref('omop_cost_lines') }}),

visits as (select * from {{ ref('omop_visits') }}),

drgs as (select * from {{ ref('omop_drgs') }}),

basis as (
    select max(amount_column) as amount_column, count(distinct currency_concept_id) as currencies
    from {{ ref('omop_cost_rows') }}
    where amount <> 0
),

fates as (
    select fate, 1 as row_count, amount from lines where fate is not null
    union all
    select 'total', 0, -amount from lines where tier = 'rest'
),

explained as (
    select words.* from (
        values
        ('repeated', 'Rows repeat an earlier cost_id, and were counted once.', 'Nothing, if two exports overlap.'),
        ('second_payer', 'Rows are for an event that another payer has, with more money.', 'Nothing.'),
        ('outside_visits', 'Rows are for events that have no visit, and are in no stay of their patient.', 'Nothing.'),
        (
            'total', 'Rows are the totals of visits. This much of them is also on the rows of their events or parts,'
            || ' and was counted once.', 'If both should count, set the var ledger_total to the sum of both.'
        )
    ) as words (fate, detail, action)
),

found as (
    select
        'cost_rows_' || fates.fate, 'cost', basis.amount_column, sum(fates.row_count), sum(fates.amount),
        explained.detail, explained.action, null
    from fates
    inner join explained on fates.fate = explained.fate
    cross join basis
    group by fates.fate, basis.amount_column, explained.detail, explained.action
    having sum(fates.amount) <> 0
    union all
    select
        'visit_costs_added', 'cost', 'cost_domain_id', count(*), sum(amount),
        'Rows are for visits whose events or parts have costs too. They were added, as not being totals.',
        'If they are totals, leave them out of cost.', null
    from lines where is_added_to_details and fate is null
    union all
    select
        'long_visits', 'visit_occurrence', 'visit_concept_id', count(*), null,
        'Emergency, observation, day surgery or unmapped visits span two midnights, and were taken as stays.'
        || ' Shorter ones were not.',
        'To settle a concept, name it in the var input_terms: {patient_class: {"8870": inpatient}}.', null
    from visits where is_stay and is_long_visit
    union all
    select
        'grouped_by_condition', 'cost', 'drg_source_value', count(*), null,
        'Most stays have no DRG, so they are grouped by their ' || lower(max(drg_system))
        || '. Those in one group may differ more than in a DRG.',
        'Add DRGs to cost, or mark the primary diagnosis in condition_status_concept_id.', null
    from drgs where drg_system like '% condition'
    union all
    select
        'several_currencies', 'cost', 'currency_concept_id', null, null,
        'The amounts in cost are in more than one currency.', 'Convert them to one.', 2
    from basis where currencies > 1
    union all
    select
        'no_inpatient_visits', 'visit_occurrence', 'visit_concept_id', null, null,
        'No row of visit_occurrence is an inpatient visit.',
        'Name your concepts for them in the var input_terms: {patient_class: {"8870": inpatient}}.', 1
    from visits where is_stay having count(*) = 0
    union all
    select
        'nothing_to_group_by', 'cost', 'drg_source_value', null, null,
        'No visit has a DRG in cost, or a row in condition_occurrence.', 'Add one of them.', 3
    from drgs having count(*) = 0
    union all
    {{ source_notes(ref('omop_columns')) }}
)

{{ as_checks('found') }}
