-- The paper's tables: the ten strongest hypotheses of each side and domain, for each DRG and (with a null
-- `list`) for the whole hospital. `is_top` marks the ten strongest of all domains.
-- A row with a count of 1-10 keeps its direction and band only. It follows the others of its band in
-- alphabetical order, since its true place between two p-values would give its counts away.
with cutoffs as (
    select
        drg_system,
        drg_code,
        side,
        domain,
        list_max(min(log10_p, 10)) as cutoff
    from hypotheses
    group by all
),

by_drg as (
    select
        judged_hypotheses.*,
        drg,
        drg as list
    from judged_hypotheses
    inner join cutoffs using (drg_system, drg_code, side, domain)
    inner join drawn_drgs using (drg_system, drg_code)
    where log10_p <= cutoff
    qualify row_number() over (partition by drg, side, domain order by log10_p, exposure_code) <= 10
),

overall as (
    select
        judged_hypotheses.*,
        drg,
        null as list
    from judged_hypotheses
    inner join numbered_drgs using (drg_system, drg_code)
    where rank in (
        select unnest(min(rank, 10)) from hypotheses
        group by side, domain
    )
),

listed as (
    select
        *,
        row_number() over (partition by list, side order by log10_p, rank, domain, exposure_code) <= 10 as is_top
    from (
        from by_drg
        union all by name
        from overall
    ) as both_lists
)

select
    list,
    drg,
    side,
    domain,
    exposure_name as name,
    is_top,
    direction,
    band,
    shown_counts as counts,
    shown_odds_ratio as odds_ratio,
    shown_log10_p as log10_p
from listed
order by
    list asc nulls first, side asc, band desc, shown_log10_p asc nulls last,
    exposure_name asc, drg asc, domain asc, exposure_code asc
