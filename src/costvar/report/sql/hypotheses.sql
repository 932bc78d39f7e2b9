-- The paper's tables: the ten strongest hypotheses of each side and domain, for each DRG and (with a null
-- `list`) for the whole hospital. `is_top` marks the ten strongest of all domains.
-- A row with a count of 1-10 keeps its direction and band only. It follows the others of its band in
-- alphabetical order, since its true place between two p-values would give its counts away.
with by_drg as (
    select
        *,
        drg as list
    from judged_hypotheses
    where is_drawn
    qualify row_number() over (partition by drg, side, domain order by log10_p, exposure_code) <= 10
),

overall as (
    select
        *,
        null as list
    from judged_hypotheses
    where not is_duplicate
    qualify row_number() over (partition by side, domain order by rank) <= 10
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
    shares,
    sizes,
    shown_odds_ratio as odds_ratio,
    shown_log10_p as log10_p
from listed
order by
    list asc nulls first, side asc, band desc, shown_log10_p asc nulls last,
    exposure_name asc, drg asc, domain asc, exposure_code asc
