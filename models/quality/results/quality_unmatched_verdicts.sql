-- One row per finding whose answers match nothing, or disagree and cannot be put in order.
-- noqa: disable=AL03,LT09
with verdicts as (select * from {{ ref('stg_verdicts') }}),

found as (
    select
        'verdict_matches_no_finding', 'verdicts', 'finding_id', 1, null,
        coalesce('The verdict "' || verdicts.verdict || '" on ', 'The answer on ') || verdicts.finding_id
        || ' matches no row of opportunities in this run.',
        case
            when followed.finding_id is null then 'Not applied. Check the id, the period and primary_drg_system.'
            else 'No stay of its DRG family has the exposure. It is still followed in practice_trends.'
        end, null
    from verdicts
    left join {{ ref('int_followed_findings') }} as followed on verdicts.finding_id = followed.finding_id
    where
        verdicts.finding_id not in (select reached.finding_id from {{ ref('int_finding_verdicts') }} as reached)
        and verdicts.finding_id not in (
            select measured.finding_id from {{ ref('initiative_figures') }} as measured
            where measured.part = 'month'
        )
    union all
    select
        'verdicts_out_of_order', 'verdicts', 'reviewed_on', 1, null,
        'The answers on ' || finding_id || ' disagree, and have no dates that put them in order.',
        'Give each its reviewed_on. Until then a dated answer stands, or else the one that claims least.', null
    from verdicts
    where is_in_doubt
)

{{ as_checks('found') }}
