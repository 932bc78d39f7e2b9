-- One row per stay and candidate feature that it has. A category's value is its level's number.
with details as (select * from {{ ref('int_stay_details') }}),

levels as (select * from {{ ref('int_detail_levels') }}),

stay_codes as (select * from {{ ref('int_stay_codes') }}),

code_features as (select * from {{ ref('int_code_features') }})

select
    details.stay_id,
    levels.feature_id,
    cast(coalesce(details.number, levels.level) as double) as value
from details
inner join levels
    on
        details.domain = levels.domain
        and details.feature = levels.feature
        and details.kind = levels.kind
        and coalesce(details.text, '') = levels.text
union all
select
    stay_codes.stay_id,
    code_features.feature_id,
    case
        when code_features.statistic = 'mean' then stay_codes.early_mean
        when code_features.statistic = 'lowest' then stay_codes.early_min
        when code_features.statistic = 'highest' then stay_codes.early_max
        when code_features.domain = 'diagnosis' then 1
        else stay_codes.early_events
    end as value
from stay_codes
inner join code_features on stay_codes.code_id = code_features.code_id
where stay_codes.early_events > 0 and (stay_codes.early_mean is null) = (code_features.statistic = 'count')
