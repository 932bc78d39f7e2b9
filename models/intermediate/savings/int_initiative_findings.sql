-- One row per measured finding on an initiative's codes, as `opportunities` publishes it: what it is worth in this run.
{{ config(materialized='view') }}

select
    findings.finding_id,
    findings.practice_id,
    findings.lever,
    findings.kind,
    findings.drg_family,
    findings.exposed_stays,
    judged.money as money_before_review,
    judged.excess as excess_cost_per_stay,
    judged.excess + 1.96 * judged.excess_error as excess_cost_high,
    judged.own_cost,
    judged.variable_excess as variable_cost
from {{ ref('int_findings') }} as findings
inner join {{ ref('item_findings') }} as judged on {{ is_judgement_of('findings', 'judged') }}
where findings.item_id in (select codes.item_id from {{ ref('int_initiative_codes') }} as codes)
