-- What was found about stays, their costs and their DRGs.
-- Each branch of the union is one check, written as a row.
-- noqa: disable=AL03,LT09,LT14,RF02

with months as (
    select discharge_months.*
    from {{ ref('int_discharge_months') }} as discharge_months
    cross join {{ ref('stg_provenance') }} as provenance
    where provenance.has_calendar
),

cost_rows as (
    select reason, sum(row_count) as row_count from {{ ref('int_bills') }} group by reason
    union all
    select 'repeated_cost_line', sum(row_count) from {{ ref('stg_costs') }} where line_kind = 'repeat'
),

-- Visits and other periods are no fault of the input, unless nothing else is there.
reason_counts as (
    select
        reason, count(*) as stays,
        coalesce(reason in ('outpatient_or_observation', 'outside_period'), false) as is_due
    from {{ ref('int_stays_with_cost_and_drg') }}
    group by reason
),

losses as (
    select
        *,
        sum(case when not is_due then stays end) over () as wanted,
        sum(case when not is_due and reason is not null then stays end) over () as lost,
        max(reason is null) over () as has_usable,
        row_number() over (order by reason is null asc, is_due asc, stays desc, reason asc) as place
    from reason_counts
),

found as (
    select
        reason as check_name,
        case when reason like '%cost%' then 'costs' when reason like '%drg' then 'drgs' else 'encounters' end,
        case
            when reason like '%cost_line%' then 'line_id'
            when reason = 'no_cost_ratio' then 'charge'
            when reason like '%_cost' then 'direct_cost'
            when reason like '%drg' then 'drg_code'
            when reason = 'outpatient_or_observation' then 'patient_class'
            when reason = 'merged_into_stay' then 'account_id'
            when reason like '%encounter%' or reason like 'cost%' then 'encounter_id'
            else 'discharged_at'
        end as column_name,
        coalesce(cost_rows.row_count, fates.stays) as row_count,
        fates.direct_cost,
        reasons.detail,
        reasons.action, null
    from {{ ref('int_stay_fates') }} as fates
    inner join {{ ref('stay_reasons') }} as reasons using (reason)
    left join cost_rows using (reason)
    union all
    select
        'repeated_encounter', 'encounters', 'encounter_id', coalesce(sum(copies - 1), 0), null,
        'Rows repeat another exactly, and were counted once.', 'Nothing, if two exports overlap.', null
    from {{ ref('stg_encounters') }}
    union all
    select
        'no_admission_time', 'encounters', 'admitted_at', count(*), sum(direct_cost),
        'Stays have no admission time, so none of their orders or results can be a feature.', 'Add admitted_at.', null
    from {{ ref('int_usable_stays') }} where admitted_at is null
    union all
    select
        'totals_rows', 'costs', 'direct_cost', coalesce(sum(row_count), 0),
        sum(case when not has_charges then direct_cost end),
        'Rows are totals of other rows, and are not costs.', 'Nothing, if they are totals.', null
    from {{ ref('stg_costs') }} cross join {{ ref('stg_provenance') }} where line_kind = 'total'
    union all
    select
        'blank_cost_lines', 'costs', 'direct_cost', coalesce(sum(row_count), 0), null,
        'Cost lines have no amount, and add nothing to their stay.',
        'Ask finance whether they are still to be costed.', null
    from {{ ref('stg_costs') }} where line_kind = 'blank'
    union all
    select
        'drg_matches_no_encounter', 'drgs', 'encounter_id', coalesce(sum(row_count), 0), null,
        'DRGs match no encounter.', 'Check that drgs and encounters use the same ids and cover the same period.', null
    from {{ ref('stg_drgs') }} where encounter_id is null
    union all
    select
        'incomplete_month', 'encounters', 'discharged_at', discharges, direct_cost,
        'The month ' || substr(cast(discharge_month as string), 1, 7) || ' is only partly exported, coded or costed. '
        || 'Its stays are scored, but left out of trends and yearly money.',
        'Export it again once it has closed.', null
    from months where not is_complete
    union all
    select
        'month_not_in_price_index', 'price_index', 'month', coalesce(sum(stays), 0), sum(direct_cost),
        'Stays were discharged in months that price_index lacks, and take the nearest earlier value, or the first.',
        'Add those months.', null
    from months where not is_in_index
    union all
    select
        'unreadable_values', 'price_index', 'month', row_count, null,
        'Rows have no month that can be read, or no value above zero.', 'Write months as 2024-03.', null
    from {{ ref('stg_price_index') }} where month is null
    union all
    select
        'stays_unusable', 'encounters', null, stays, null,
        case
            when has_usable then {{ in_words('lost') }} || ' of ' || {{ in_words('wanted') }} || ' stays cannot'
            else 'No stay can'
        end
        || ' be used (' || reason || '): ' || {{ in_words('stays') }}
        || ' ' || lower(left(detail, 1)) || substr(detail, 2),
        case
            when has_usable then replace(action || '$', '.$', ', or raise the var max_excluded_share.') else action
        end, 6
    from losses
    inner join {{ ref('stay_reasons') }} using (reason)
    where place = 1 and (not has_usable or lost > {{ setting('max_excluded_share') }} * wanted)
)

{{ as_checks('found') }}
