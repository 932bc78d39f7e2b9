-- One row per fate of the input's money. A stay counts once, however many DRG systems scored it.
with fates as (select * from {{ ref('int_stay_fates') }}),

scored as (select distinct stay_id from {{ ref('int_stay_intervals') }}),

reconciliation as (
    select
        case
            when fates.reason is not null then fates.reason
            when scored.stay_id is null then 'drg_too_small'
            else 'scored'
        end as reason,
        cast(sum(fates.stays) as bigint) as stays,
        cast(coalesce(sum(fates.direct_cost), 0) as decimal(28, 4)) as direct_cost,
        cast(sum(fates.charges) as decimal(28, 4)) as charges
    from fates
    left join scored on fates.stay_id = scored.stay_id
    group by all
)

{{ labelled('reconciliation') }}
