-- A 2x2 table must hold all of its DRG's scored stays and outliers, but for those whose feed was missing and, on the
-- low side, those that were cut short.
with sides as (
    select
        *,
        {{ each_element("split('high low', ' ')") }} as side
    from {{ ref('int_stay_intervals') }}
),

domains as (select distinct domain from {{ ref('hypotheses') }}),

due as (
    select
        sides.drg_system,
        sides.drg_code,
        sides.side,
        domains.domain,
        count(*) as stays,
        count(case when sides.outlier = sides.side then 1 end) as outliers
    from sides
    cross join domains
    left join {{ ref('int_missing_feeds') }} as gaps on sides.stay_id = gaps.stay_id and domains.domain = gaps.domain
    where gaps.stay_id is null and not (sides.side = 'low' and sides.is_cut_short)
    group by all
)

select cells.finding_id
from {{ ref('hypotheses') }} as cells
left join due using (drg_system, drg_code, side, domain)
where
    due.stays is null
    or least(cells.outliers_exposed, cells.outliers_unexposed, cells.others_exposed, cells.others_unexposed) < 0
    or cells.outliers_exposed + cells.outliers_unexposed <> due.outliers
    or cells.others_exposed + cells.others_unexposed <> due.stays - due.outliers
