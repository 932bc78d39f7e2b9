-- What the report has room for, numbered as its scripts look it up.

-- A followed finding that is no part of a practice is listed under its own id.
create view listed_trends as select * replace (coalesce(practice_id, finding_id) as practice_id) from practice_trends;

-- An accepted finding is followed after it has stopped being a practice, and is never cut from the list.
create table listed_practices as
with followed as (
    select practice_id from practices
    union
    select practice_id from listed_trends
),

kept as (
    select
        practice_id,
        rank
    from followed
    left join practices using (practice_id)
    order by rank nulls first, practice_id
    limit getvariable('practices')
)

select
    practice_id,
    row_number() over (order by rank nulls last, practice_id) - 1 as practice
from kept;

create table listed_uses as
select
    *,
    stays > 10 and row_number() over (
        partition by practice_id, level order by stays <= 10, side is null, money desc, entity asc
    ) <= getvariable('entities') as is_shown
from uses
inner join listed_practices using (practice_id);

-- The parts add up to the saving. So while those that are hidden have only 1-10 stays in all, the next is hidden too.
create table listed_shares as
select
    finding_id,
    level,
    entity,
    saving,
    saving_shares.stays > 10 and coalesce(entities.stays, 0) > 10
    and not is_few(sum(saving_shares.stays) over smaller) as is_shown
from saving_shares
left join entities using (level, entity_id)
where baseline_cost <> 0 or actual_cost <> 0
window smaller as (
    partition by finding_id, level order by saving_shares.stays, entity rows between unbounded preceding and 1 preceding
);

create table numbered_drgs as
with counts as (
    select
        drg_system,
        drg_code,
        min(drg_family) filter (is_primary_system) as drg_family,
        count(*) filter (outlier = 'high') as high_stays,
        count(*) filter (outlier = 'low') as low_stays,
        count(*) filter (outlier = 'low' and not is_cut_short) as compared_low_stays
    from stay_costs
    group by all
)

select
    *,
    test_stays > 10
    and row_number() over (order by test_stays desc, drg_system asc, drg_code asc) <= getvariable('drgs') as is_drawn,
    -- By rounded size: the true order would tell the small ones' counts apart.
    row_number() over (
        order by test_stays <= 10, is_primary_system desc, about(stays) desc nulls last, drg_system, drg_code asc
    ) - 1 as drg
from drg_models
left join counts using (drg_system, drg_code);

create table drawn_drgs as select
    drg,
    drg_system,
    drg_code
from numbered_drgs
where is_drawn;

-- A comparison that rests on a few stays and shows no clear difference says nothing, and is never listed. No count is
-- exact: principal diagnoses add up to their DRG, and the high side less the low side is its deaths and transfers.
create macro rough_share(had, stays) as case
    when had = stays then 1
    when had < stays / 10 then figures(had / stays, digits := 1)
    else least(to_step(had / stays, 0.05), 0.95)
end;

create table judged_hypotheses as
with cells as (
    select
        * exclude (finding_id, drg_name, p_value, q_value, is_simulated, cost_basis),
        outliers_exposed + outliers_unexposed as outliers,
        others_exposed + others_unexposed as others,
        is_few(outliers_exposed) or is_few(outliers_unexposed) or is_few(others_exposed) or is_few(others_unexposed)
            as is_masked
    from hypotheses
    where log10_p < log10(0.05) or not is_masked and outliers > 0 and others > 0
)

select
    cells.*,
    drg,
    is_drawn,
    band(log10_p) as band,
    if(band = 0, 0, cast(sign(outliers_exposed * others - others_exposed * outliers) as int)) as direction,
    case when not is_masked then [rough_share(outliers_exposed, outliers), rough_share(others_exposed, others)] end
        as shares,
    case when not is_masked then [about(outliers), about(others)] end as sizes,
    case when not is_masked then figures(odds_ratio, digits := 2) end as shown_odds_ratio,
    case when not is_masked then ceil(log10_p) + 0 end as shown_log10_p
from cells
inner join numbered_drgs using (drg_system, drg_code);
