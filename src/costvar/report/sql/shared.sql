-- Tables that several queries read. None goes to the page as it is.

-- Pseudonyms are shuffled by a total that the page does not hold, so a list of providers cannot undo them.
create table labels as
with salt as (select cast(sum(cast(observed_cost as decimal(28, 4))) as string) as salt from variation),

entities as (
    select
        level,
        entity_id
    from variation
    union distinct
    select
        level,
        entity_id
    from practice_use
    where entity_id <> 'unknown'
)

select
    level,
    entity_id,
    case
        when level = 'provider' and not run_settings.provider_names
            then 'Provider ' || row_number() over (partition by level order by md5(salt || entity_id))
        when level = 'facility' and regexp_full_match(entity_id, '\d+') then 'Facility ' || entity_id
        else entity_id
    end as label
from entities, salt, run_settings;

-- The page lists practices. A followed finding that is no part of one is listed under its own id.
create view listed_use as select * replace (coalesce(practice_id, finding_id) as finding_id) from practice_use;

create view listed_trends as select * replace (coalesce(practice_id, finding_id) as finding_id) from practice_trends;

-- An accepted finding is followed after it has stopped being a practice, and is never cut from the list.
create table listed_findings as
with followed as (
    select practice_id as finding_id from practices
    union
    select finding_id from listed_trends
)

select followed.finding_id
from followed
left join practices on followed.finding_id = practices.practice_id
order by practices.rank nulls first, followed.finding_id
limit getvariable('practices');

create table numbered_drgs as
select
    *,
    test_stays > 10
    and row_number() over (order by test_stays desc, drg_system asc, drg_code asc) <= getvariable('drgs') as is_drawn,
    -- By rounded size: the true order would tell the small ones' counts apart.
    row_number() over (
        order by test_stays <= 10, is_primary_system desc, about(stays) desc nulls last, drg_system, drg_code asc
    ) - 1 as drg
from drg_models;

create table drawn_drgs as select
    drg,
    drg_system,
    drg_code
from numbered_drgs
where is_drawn;

create view judged_hypotheses as
select
    *,
    is_few(outliers_exposed) or is_few(outliers_unexposed) or is_few(others_exposed) or is_few(others_unexposed)
        as is_masked,
    cast(sign(outliers_exposed * others_unexposed - outliers_unexposed * others_exposed) as int) as direction,
    band(log10_p) as band,
    -- The low side is the high side less its deaths and transfers, so only the high side may be exact.
    case
        when is_masked then null
        when side = 'high' then [outliers_exposed, outliers_unexposed, others_exposed, others_unexposed]
        else [about(outliers_exposed), about(outliers_unexposed), about(others_exposed), about(others_unexposed)]
    end as shown_counts,
    case
        when not is_masked then if(side = 'high', figures(odds_ratio), figures(odds_ratio, digits := 1))
    end as shown_odds_ratio,
    case when not is_masked then if(side = 'high', round(log10_p, 3), ceil(log10_p) + 0) end as shown_log10_p
from hypotheses;
