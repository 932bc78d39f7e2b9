-- One row per verdict that matches no finding.
-- noqa: disable=AL03,LT09
with found as (
    select
        'verdict_matches_no_finding', 'verdicts', 'finding_id', 1, null,
        'The verdict "' || verdicts.verdict || '" on ' || verdicts.finding_id
        || ' matches no row of opportunities in this run.',
        case
            when followed.finding_id is null then 'Not applied. Check the id, the period and primary_drg_system.'
            else 'No stay of its DRG family has the exposure. It is still followed in practice_trends.'
        end, null
    from {{ ref('stg_verdicts') }} as verdicts
    left join {{ ref('int_followed_findings') }} as followed on verdicts.finding_id = followed.finding_id
    where
        verdicts.verdict is not null
        and verdicts.finding_id not in (select reached.finding_id from {{ ref('int_finding_verdicts') }} as reached)
)

{{ as_checks('found') }}
