-- Whether every verdict can be read. It stands apart, so that new verdicts need no new fit.
-- noqa: disable=AL03,LT09
{{ config(materialized='table', post_hook='{{ costvar.stop_on_checks() }}') }}

with found as (
    select distinct
        'verdicts_unreadable', 'verdicts', 'verdict', unreadable_rows, null,
        'In verdicts, ' || {{ in_words('unreadable_rows') }} || ' rows have no finding_id, or an unknown verdict.',
        'Write accepted, rejected or unsure.', 1
    from {{ ref('stg_verdicts') }}
)

{{ as_checks('found') }}
