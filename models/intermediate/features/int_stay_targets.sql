-- One row per stay and DRG system: what the models need besides features. Cost is at constant prices.
{% set explained_stays, chunk_stays = 100000, 50000 %}

with stays as (select * from {{ ref('int_usable_stays') }}),

drgs as (select * from {{ ref('int_stay_drgs') }}),

cohorts as (select * from {{ ref('int_drgs') }}),

-- A fit's memory follows its values, and most are labs. Orders are not counted, so they cannot move expected cost.
training as (
    select least(greatest(1e7 * (select count(*) from stays) / (count(*) + 1), 50000), 200000) as most_stays
    from {{ ref('int_feature_values') }}
    where feature_id in (
        select features.feature_id from {{ ref('int_features') }} as features
        where features.is_state
    )
),

-- A stay has one family, from the primary system if it can, so that one fit serves every system.
families as (
    select
        stay_id,
        drg_system,
        drg_family
    from drgs
    qualify row_number() over (partition by stay_id order by is_primary_system desc, drg_system asc) = 1
),

family_ids as (
    select
        drg_system,
        drg_family,
        cast(row_number() over (order by drg_system, drg_family) as int) as family_id,
        count(*) as family_stays,
        count(*) over () as all_families,
        sum(count(*)) over () as all_stays
    from families
    group by drg_system, drg_family
),

queued as (
    select
        stays.stay_id,
        stays.patient_hash,
        family_ids.family_id,
        family_ids.all_stays,
        cast(stays.direct_cost as double) * stays.price_factor as cost,
        stays.length_of_stay as days,
        row_number() over (partition by family_ids.family_id order by stays.patient_hash, stays.stay_id) as place,
        -- Half of a sample is shared equally between families, so that the small ones keep all their stays.
        (1e0 / family_ids.all_families + 1e0 * family_ids.family_stays / family_ids.all_stays) / 2 as sample_share
    from stays
    inner join families on stays.stay_id = families.stay_id
    inner join family_ids on families.drg_system = family_ids.drg_system and families.drg_family = family_ids.drg_family
),

sampled as (
    select
        queued.*,
        cohorts.drg_system,
        cohorts.cohort_id,
        cohorts.is_large,
        queued.all_stays <= training.most_stays or queued.place <= queued.sample_share * training.most_stays
            as is_training,
        queued.all_stays <= {{ explained_stays }} or queued.place <= queued.sample_share * {{ explained_stays }}
        -- A DRG too rare to turn up in its family's sample still gets an explanation.
        or row_number() over (partition by cohorts.cohort_id order by queued.patient_hash, queued.stay_id) <= 5
            as is_sampled
    from queued
    inner join drgs on queued.stay_id = drgs.stay_id
    inner join cohorts on drgs.drg_system = cohorts.drg_system and drgs.drg_code = cohorts.drg_code
    cross join training
)

select
    stay_id,
    drg_system,
    cohort_id,
    is_large,
    family_id,
    patient_hash,
    cost,
    days,
    is_training,
    -- Chunk 0 gets SHAP values as well as scores.
    case
        when bool_or(is_sampled) over (partition by stay_id) then 0
        else 1 + cast(floor(stay_id / {{ chunk_stays }}) as int)
    end as chunk
from sampled
