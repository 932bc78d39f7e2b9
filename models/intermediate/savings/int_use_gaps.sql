-- One row per followed finding and facility, service or provider: use in the latest year, beside
-- what peers do for like patients. The gap is shrunk by the share of such gaps that is chance.
with latest as (
    select
        *,
        cast(is_exposed as int) as used,
        -- In a smaller group of like patients, a stay would mostly be compared with itself.
        count(*) over (partition by finding_id, diagnosis_id, procedure_id) >= 20 as has_likes
    from {{ ref('int_followed_exposures') }}
    where in_latest_year
),

with_peers as (
    select
        *,
        avg(used) over (partition by finding_id) as peer_rate,
        avg(used) over (
            partition by
                finding_id,
                lasted_until_order,
                has_likes,
                case when has_likes then diagnosis_id end,
                case when has_likes then procedure_id end
        ) as like_rate
    from latest
),

entity_stays as ({{ by_entity('with_peers') }}),

entities as (
    select
        finding_id,
        level,
        entity_id,
        count(*) as stays,
        cast(sum(used) as bigint) as exposed_stays,
        min(peer_rate) as peer_rate,
        {{ exact_sum('like_rate') }} as expected_exposed_stays,
        {{ exact_sum('used - like_rate') }} / count(*) as gap,
        {{ exact_sum('power(used - like_rate, 2)') }} as squares
    from entity_stays
    group by finding_id, level, entity_id
),

-- A one-way analysis of variance: within an entity is chance, and what is left between them is real.
chance as (
    select
        finding_id,
        level,
        count(*) - 1 as others,
        sum(stays) - sum(stays * stays) / sum(stays) as weight,
        {{ exact_sum('stays * gap * gap') }} as between_squares,
        coalesce(
            {{ exact_sum('squares - stays * gap * gap') }} / nullif(sum(stays) - count(*), 0), 25e-2
        ) as stay_variance
    from entities
    group by finding_id, level
),

variances as (
    select
        entities.*,
        greatest(chance.stay_variance, 1e-3) / entities.stays as chance_variance,
        greatest(coalesce(
            (chance.between_squares - chance.others * chance.stay_variance) / nullif(chance.weight, 0), 0
        ), 0) as real_variance
    from entities
    inner join chance on entities.finding_id = chance.finding_id and entities.level = chance.level
)

select
    finding_id,
    level,
    entity_id,
    stays,
    exposed_stays,
    expected_exposed_stays,
    peer_rate,
    chance_variance,
    gap * real_variance / (real_variance + chance_variance) as shrunk_gap,
    sqrt(chance_variance * real_variance / (real_variance + chance_variance)) as gap_error
from variances
