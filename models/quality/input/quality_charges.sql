-- Whether cost_ratios can turn the charges into costs.
-- Each branch of the union is one check, written as a row.
-- noqa: disable=AL03,LT09,LT14,RF02

with ratios as (select * from {{ ref('stg_cost_ratios') }}),

lines as (select * from {{ ref('int_estimated_costs') }}),

counts as (
    select
        (select has_charges from {{ ref('stg_provenance') }}) as has_charges,
        count(*) as row_count,
        count(case when ratio is null then 1 end) as bad_ratios,
        count(case when has_unreadable_year then 1 end) as bad_years
    from ratios
),

-- A visit is left out whatever its cost, so it needs no ratio.
places as (
    select
        'the cost_category ' || coalesce(lines.cost_category, '(blank)')
        || coalesce(' at the facility ' || lines.facility_id, '')
        || coalesce(' in ' || cast(lines.ratio_year as string), '') as place,
        max(lines.is_tied) as is_tied,
        sum(case when lines.lacks_ratio then lines.row_count end) as rows_without_ratio,
        sum(case when lines.lacks_ratio then lines.charge end) as charges_without_ratio,
        sum(lines.charge) as charges,
        sum(lines.direct_cost) as direct_cost
    from lines
    inner join {{ ref('int_stays_with_cost_and_drg') }} as stays on lines.stay_key = stays.stay_key
    where coalesce(stays.reason, '') not in ('outpatient_or_observation', 'outside_period')
    group by all
),

largest_gaps as (
    select * from places
    where rows_without_ratio > 0
    order by abs(charges_without_ratio) desc, place asc
    limit 20
),

categories as (select distinct category_key from lines),

facilities as (select distinct facility_key from lines),

found as (
    select
        'no_cost_ratios', 'cost_ratios', 'ratio', null, null,
        'The table costs has charges and no direct_cost, and there is no table cost_ratios to turn them into costs.',
        'Add one with the column ratio: cost over charges, such as 0.35. One row is enough.', 2
    from counts where has_charges and row_count = 0
    union all
    select
        'ratios_out_of_range', 'cost_ratios', 'ratio', bad_ratios, null,
        'The column ratio of cost_ratios has ' || {{ in_words('bad_ratios') }}
        || ' values that are not numbers above 0 and at most 10.',
        'Write 35 per cent as 0.35 or 35%, and remove any row whose ratio is not known.', 2
    from counts where has_charges
    union all
    select
        'ratio_years_unreadable', 'cost_ratios', 'year', bad_years, null,
        'The column year of cost_ratios has ' || {{ in_words('bad_years') }} || ' values that are not years.',
        'Write the calendar year of discharge, as 2024.', 2
    from counts where has_charges
    union all
    select
        'ratios_tied', 'cost_ratios', 'ratio', null, null,
        'In cost_ratios, different ratios are equally specific for ' || min(place) || '.',
        'Remove one, or add a row that names more of cost_category, facility_id and year.', 3
    from places where is_tied having count(*) > 0
    union all
    select
        'ratios_inverted', 'cost_ratios', 'ratio', null, null,
        'By the column ratio of cost_ratios, costs would be more than twice the charges.',
        'Give cost over charges, such as 0.35, and not charges over cost or a percentage.', 3
    from places having sum(direct_cost) > 2 * abs(sum(charges))
    union all
    select
        'charges_without_ratio', 'costs', 'charge', rows_without_ratio, null,
        'No row of cost_ratios fits ' || place || '.',
        'Add one. The column charges of reconciliation has the amount.', null
    from largest_gaps
    union all
    select
        'ratios_match_no_charge', 'cost_ratios', null, count(*), null,
        'Rows name a cost_category or facility_id that no charge has.',
        'Nothing, unless costs or encounters spells it otherwise.', null
    from ratios
    left join categories on ratios.category_key = categories.category_key
    left join facilities on ratios.facility_key = facilities.facility_key
    cross join counts
    where
        counts.has_charges and (
            ratios.category_key is not null and categories.category_key is null
            or ratios.facility_key is not null and facilities.facility_key is null
        )
    union all
    select
        'ratios_not_used', 'cost_ratios', 'ratio', row_count, null,
        'Cost here means ' || provenance.cost_basis || ', so none was estimated from charges.',
        'Nothing. The ratios are used only where charges are the only amount.', null
    from counts cross join {{ ref('stg_provenance') }} as provenance where not counts.has_charges
)

{{ as_checks('found') }}
