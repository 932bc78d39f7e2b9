-- One row per listed finding. Notes and reviewers stay out: free text may name a patient.
with found as (
    -- A practice's cost per stay and its outcomes are those of its main family.
    select
        main.* replace (
            practices.practice_id as finding_id, practices.exposure_name as exposure_name,
            practices.family_name as family_name, practices.verdict as verdict, practices.owner as owner,
            practices.stays as stays, practices.exposed_stays as exposed_stays, practices.rank as rank,
            practices.money_at_stake as money_at_stake, practices.money_before_review as money_before_review,
            practices.money_low as money_low, practices.money_high as money_high,
            practices.variable_money as variable_money, practices.cheaper_is_worse as cheaper_is_worse
        ),
        case when practices.families > 1 then main.family_name end as main_family
    from practices
    inner join opportunities as main on practices.main_finding_id = main.finding_id
    union all by name
    select * from opportunities
    where kind <> 'practice' and finding_id in (select listed_findings.finding_id from listed_findings)
),

followed as (
    select
        finding_id,
        min(exposure_name) as exposure_name,
        case when count(distinct drg_family) = 1 then 'DRG family ' || min(drg_family) end as family_name,
        min(verdict) as verdict
    from listed_trends
    group by finding_id
)

select
    finding_id,
    coalesce(found.exposure_name, followed.exposure_name, 'Finding ' || finding_id) as name,
    coalesce(found.family_name, followed.family_name, 'Several DRG families') as family,
    coalesce(found.verdict, followed.verdict) as verdict,
    case when run_settings.provider_names then found.owner end as owner,
    found.kind,
    found.lever,
    found.main_family,
    found.evidence,
    found.comparator,
    found.attributed_to,
    found.cheaper_is_worse,
    band_of(found.q_value) as band,
    about(found.stays) as stays,
    case when not is_few(found.stays - found.exposed_stays) then about(found.exposed_stays) end as exposed_stays,
    figures(found.money_at_stake) as money,
    figures(found.variable_money) as variable_money,
    figures(found.money_low) as low,
    figures(found.money_high) as high,
    figures(found.money_before_review) as money_before_review,
    figures(found.excess_cost_per_stay) as excess,
    figures(found.excess_cost_low) as excess_low,
    figures(found.excess_cost_high) as excess_high,
    figures(columns('^(own_cost|following_cost|variable_cost|fixed_cost|cost_through_days)$')),
    figures(columns('^(days|death|complication|facility_discharge|readmission)_(difference|low|high)$'), digits := 2),
    columns('_finding$'),
    list_sort([
        { 'cost': figures(entry.value), 'name': entry.key }
        for entry in map_entries(cast(cast(found.cost_by_category as json) as map (string, double)))
        if abs(entry.value) >= abs(found.excess_cost_per_stay) / 20
    ], 'desc') as categories
from listed_findings
left join found using (finding_id)
left join followed using (finding_id)
cross join run_settings
order by found.kind <> 'practice' nulls last, found.rank, finding_id
