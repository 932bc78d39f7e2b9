-- One row per DRG, side and exposure: the paper's answer, merged across DRGs and ranked by p.
with counts as (select * from {{ ref('int_contingency_counts') }}),

tests as (select * from {{ ref('fisher_tests') }}),

cohorts as (select * from {{ ref('int_drgs') }}),

codes as (select * from {{ ref('int_codes') }}),

-- Benjamini-Hochberg over every comparison, worked out on the distinct tables.
stepped as (
    select
        *,
        p_value * sum(comparisons) over () / sum(comparisons) over (order by log10_p) as step_q
    from tests
),

adjusted as (
    select
        *,
        least(min(step_q) over (order by log10_p desc), 1) as q_value
    from stepped
),

tested as (
    select
        counts.*,
        adjusted.odds_ratio,
        adjusted.p_value,
        adjusted.log10_p,
        adjusted.q_value
    from counts
    inner join adjusted using (outliers_exposed, outliers_unexposed, others_exposed, others_unexposed)
),

members as (
    select
        drgs.stay_id,
        cohorts.cohort_id,
        cohorts.drg_system
    from {{ ref('int_stay_drgs') }} as drgs
    inner join cohorts on drgs.drg_system = cohorts.drg_system and drgs.drg_code = cohorts.drg_code
),

pairs as (
    select
        own.cohort_id,
        other.drg_system,
        other.cohort_id as other_cohort_id,
        count(*) as shared_stays
    from members as own
    inner join members as other on own.stay_id = other.stay_id and own.drg_system != other.drg_system
    group by own.cohort_id, other.drg_system, other.cohort_id
),

-- For each DRG and other system, the DRG there that shares most stays with it.
overlapping as (
    select * from pairs
    qualify row_number() over (partition by cohort_id, drg_system order by shared_stays desc, other_cohort_id asc) = 1
),

-- Both DRG systems group much the same stays, so a finding tends to appear twice.
duplicates as (
    select distinct
        own.cohort_id,
        own.side,
        own.code_id,
        true as is_duplicate
    from tested as own
    inner join overlapping on own.cohort_id = overlapping.cohort_id
    inner join tested as other
        on overlapping.other_cohort_id = other.cohort_id and own.side = other.side and own.code_id = other.code_id
    where other.log10_p < own.log10_p
),

ranked as (
    select
        tested.*,
        duplicates.is_duplicate is not null as is_duplicate,
        row_number() over (
            order by duplicates.is_duplicate is not null, tested.log10_p, tested.cohort_id, tested.side, tested.code_id
        ) as position
    from tested
    left join duplicates using (cohort_id, side, code_id)
),

hypotheses as (
    select
        {{ finding_id('H', ['cohorts.drg_system', 'cohorts.drg_code', 'ranked.side', 'codes.domain', 'codes.code']) }}
            as finding_id,
        cohorts.drg_system,
        cohorts.drg_code,
        cohorts.drg_name,
        ranked.side,
        codes.domain,
        codes.code as exposure_code,
        coalesce(codes.description, codes.code) as exposure_name,
        ranked.outliers_exposed,
        ranked.outliers_unexposed,
        ranked.others_exposed,
        ranked.others_unexposed,
        ranked.odds_ratio,
        ranked.p_value,
        ranked.log10_p,
        ranked.q_value,
        ranked.is_duplicate,
        case when not ranked.is_duplicate then cast(ranked.position as bigint) end as rank
    from ranked
    inner join cohorts on ranked.cohort_id = cohorts.cohort_id
    inner join codes on ranked.code_id = codes.code_id
)

{{ labelled('hypotheses') }}
