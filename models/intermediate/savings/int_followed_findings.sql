-- One row per finding that is followed over time: each part of a practice, and whatever reviewers accepted.
with verdicts as (select * from {{ ref('int_finding_verdicts') }}),

items as (select * from {{ ref('int_items') }}),

found as (
    select
        findings.finding_id,
        coalesce(findings.practice_id, case when verdicts.is_on_practice then verdicts.finding_id end) as practice_id,
        findings.lever,
        findings.drg_family,
        findings.code_id,
        findings.is_price,
        verdicts.verdict,
        verdicts.starts_on
    from {{ ref('int_findings') }} as findings
    left join verdicts on findings.finding_id = verdicts.carrier_id and verdicts.stands
    where findings.kind = 'practice' or verdicts.verdict = 'accepted'
    union all
    -- The id is read in halves, so a finding is still followed when no stay has its exposure any more.
    select
        given.finding_id,
        null as practice_id,
        null as lever,
        families.drg_family,
        items.code_id,
        false as is_price,
        given.verdict,
        given.starts_on
    from {{ ref('stg_verdicts') }} as given
    inner join {{ ref('int_drg_families') }} as families on substr(given.finding_id, 1, 10) = families.family_key
    left join items on substr(given.finding_id, 11) = items.exposure_key
    where
        given.verdict = 'accepted' and length(given.finding_id) = 22
        and given.finding_id not in (select verdicts.finding_id from verdicts)
)

select
    found.*,
    items.item_id,
    items.domain,
    items.code as exposure_code,
    items.name as exposure_name,
    {{ feed_of('items') }} as feed,
    judged.excess,
    case when judged.attributed_to = 'facility' then 'facility' else 'provider' end as attributed_level
from found
left join items on found.code_id = items.code_id
left join {{ ref('item_findings') }} as judged
    on
        found.drg_family = judged.drg_family and items.item_id = judged.item_id
        and found.is_price = coalesce(judged.lever = 'price', false) and not judged.is_owner
