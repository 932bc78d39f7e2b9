-- One row per finding that is followed over time: each practice, and whatever reviewers accepted.
with judgements as (select * from {{ ref('exposure_judgements') }}),

practices as (
    select exposures.finding_id
    from {{ ref('int_family_exposures') }} as exposures
    inner join judgements on exposures.drg_family = judgements.drg_family and exposures.code_id = judgements.code_id
    where judgements.kind = 'practice'
),

followed as (
    select finding_id from practices
    union distinct
    select finding_id from {{ ref('stg_verdicts') }}
    where verdict = 'accepted'
)

-- The id is read in halves, so a finding is still followed when no stay has its exposure any more.
select
    followed.finding_id,
    families.drg_family,
    families.family_name,
    codes.code_id,
    codes.domain,
    codes.code as exposure_code,
    coalesce(codes.description, codes.code) as exposure_name,
    coalesce(judgements.kind = 'practice', false) as is_practice,
    judgements.excess,
    judgements.median_order_hours,
    case when judgements.varies_by_facility then 'facility' else 'provider' end as attributed_level
from followed
inner join {{ ref('int_drg_families') }} as families on substr(followed.finding_id, 1, 10) = families.family_key
left join {{ ref('int_codes') }} as codes
    on substr(followed.finding_id, 11) = {{ exposure_key('codes') }} and codes.domain != 'measurement'
left join judgements on families.drg_family = judgements.drg_family and codes.code_id = judgements.code_id
where length(followed.finding_id) = 22
