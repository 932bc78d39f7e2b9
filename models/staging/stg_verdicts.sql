-- One row per finding: its latest verdict, and how many verdicts in all cannot be read.
{% set saved_at = add_seconds("timestamp '1970-01-01'", 'saved_at_seconds') %}

with input as (select * from {{ ref('input_verdicts') }}),

given as (
    select
        finding_id,
        {{ meaning('verdict', 'input.verdict') }} as verdict,
        note,
        reviewer,
        cast(reviewed_on as date) as reviewed_on,
        owner,
        cast(starts_on as date) as starts_on,
        -- A verdict with no date counts from the day that its file was saved.
        cast(coalesce(reviewed_on, {{ saved_at }}) as date) as counts_from,
        file_number
    from input
    where verdict is not null
)

select
    coalesce(finding_id, '') as finding_id,
    verdict,
    note,
    reviewer,
    reviewed_on,
    owner,
    starts_on,
    counts_from,
    count(case when verdict is null or finding_id is null then 1 end) over () as unreadable_rows
from given
qualify row_number() over (
    partition by finding_id
    order by
        counts_from desc nulls last, file_number desc, verdict = 'rejected' desc,
        verdict asc, note asc, reviewer asc, owner asc
) = 1
