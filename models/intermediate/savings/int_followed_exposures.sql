-- One row per followed finding and stay of its family, unless the stay's exposure is unknown.
with followed as (select * from {{ ref('int_followed_findings') }}),

exposed as (
    select
        stay_id,
        code_id,
        first_hours
    from {{ ref('int_stay_codes') }}
    where is_exposure and code_id in (select followed.code_id from followed)
)

select
    followed.finding_id,
    family_stays.*,
    exposed.stay_id is not null as is_exposed,
    exposed.first_hours,
    coalesce(family_stays.stay_hours >= followed.median_order_hours, true) as lasted_until_order
from followed
inner join {{ ref('int_stay_outcomes') }} as family_stays on followed.drg_family = family_stays.drg_family
left join exposed on family_stays.stay_id = exposed.stay_id and followed.code_id = exposed.code_id
left join {{ ref('int_missing_feeds') }} as missing_feeds
    on family_stays.stay_id = missing_feeds.stay_id and followed.domain = missing_feeds.domain
where missing_feeds.stay_id is null
