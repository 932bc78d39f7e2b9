-- Whether every answer can be read. It stands apart, so that new verdicts need no new fit.
-- noqa: disable=AL03,LT09
{{ config(materialized='table', post_hook='{{ costvar.stop_on_checks() }}') }}

with found as (
    {% for count, column, fault, action in [
        ('bad_verdicts', 'verdict', 'no finding_id, or an unknown verdict', 'Write accepted, rejected or unsure.'),
        ('bad_dates', 'starts_on', 'a starts_on or reviewed_on that is no date', 'Write it as 2026-01-31.'),
        ('bad_targets', 'target', 'a target that is negative or no number', 'Write the money a year, as 150000.'),
        (
            'bad_clears', 'clear_fields', 'a clear_fields that names no field',
            'Write all, or any of verdict, note, reviewer, owner, starts_on and target.',
        ),
    ] %}
    select
        'verdicts_unreadable', 'verdicts', '{{ column }}', coalesce(sum({{ count }}), 0), null,
        'In verdicts, ' || {{ in_words('sum(' ~ count ~ ')') }} || ' rows have {{ fault }}.', '{{ action }}', 1
    from {{ ref('stg_verdicts') }}
    {{ 'union all' if not loop.last }}
    {% endfor %}
)

{{ as_checks('found') }}
