-- One row per facility, service, provider, measure and part: what was observed, beside what peers would have had.
with totals as (
    select
        *,
        -- Wages, accounting and the beds that patients can go on to are the facility's doing, and not its providers'.
        cast(sum(cast(observed as decimal(38, 9))) over place as double)
        / nullif(cast(sum(cast(expected as decimal(38, 9))) over place as double), 0) as facility_level
    from {{ ref('int_peer_totals') }}
    window place as (partition by facility_id, measure, part)
),

scorecards as (
    select
        facility_id,
        service_line,
        provider_id,
        measure,
        part,
        stays,
        shared_stays,
        observed,
        expected * if(measure in ('cost', 'days'), coalesce(facility_level, 1), 1) as expected
    from totals
    union all
    select
        cells.facility_id,
        cells.service_line,
        case when followed.attributed_level = 'provider' then cells.owner_id end as provider_id,
        'money_at_stake' as measure,
        followed.practice_id as part,
        cast(null as bigint) as stays,
        cast(null as bigint) as shared_stays,
        {{ exact_sum('cells.money') }} as observed,
        cast(null as double) as expected
    from {{ ref('item_findings') }} as cells
    inner join {{ ref('int_followed_findings') }} as followed
        on
            cells.drg_family = followed.drg_family and cells.item_id = followed.item_id
            and (cells.lever = 'price') = followed.is_price
    where cells.is_owner and cells.money > 0 and followed.verdict is distinct from 'rejected'
    group by all
)

{{ labelled('scorecards') }}
