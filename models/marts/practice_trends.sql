-- One row per followed finding, facility and complete month. A month without use is a row of zeros.
-- noqa: disable=RF02
with months as (
    select
        finding_id,
        coalesce(facility_id, 'unknown') as facility_id,
        discharge_month as month,
        count(*) as stays,
        count(*) filter (where is_exposed) as exposed_stays,
        cast(sum(quantity) as double) as quantity,
        cast(sum(item_cost) as double) as item_cost,
        cast(sum(direct_cost) as double) as observed_cost,
        {{ exact_sum('expected_cost') }} as expected_cost
    from {{ ref('int_followed_exposures') }}
    inner join {{ ref('int_stay_outcomes') }} using (stay_id)
    where in_complete_month and discharge_month is not null
    group by all
),

trends as (
    select
        months.finding_id,
        followed.practice_id,
        followed.drg_family,
        followed.domain,
        followed.exposure_code,
        followed.exposure_name,
        months.facility_id,
        months.month,
        months.stays,
        months.exposed_stays,
        cast(months.exposed_stays as double) / months.stays as use_rate,
        months.quantity,
        months.item_cost,
        months.observed_cost,
        months.expected_cost,
        case
            when months.exposed_stays = 0 then 0
            when followed.lever in ('use', 'product') then months.exposed_stays * followed.excess
        end as excess_cost,
        followed.verdict,
        followed.starts_on,
        months.month >= followed.starts_on as is_after_start
    from months
    inner join {{ ref('int_followed_findings') }} as followed on months.finding_id = followed.finding_id
)

{{ labelled('trends') }}
