-- One row per listed practice, in the order of their numbers. Notes and reviewers stay out: they may name a patient.
with found as (
    from whole_practices
    union all by name
    select * replace (finding_id as practice_id) from opportunities
    where kind <> 'practice' and finding_id in (select listed_practices.practice_id from listed_practices)
),

followed as (
    select
        practice_id,
        min(exposure_name) as exposure_name,
        case when count(distinct drg_family) = 1 then 'DRG family ' || min(drg_family) end as family_name,
        min(verdict) as verdict,
        period_of(min(starts_on), 1) as start_month
    from listed_trends
    group by practice_id
),

small_parts as (
    select
        practice_id,
        count(*) as small_families,
        money(total(money_at_stake), digits := 2) as small_families_money
    from opportunities
    where kind = 'practice' and stays <= 10
    group by practice_id
)

select
    practice,
    practice_id as id,
    coalesce(found.exposure_name, followed.exposure_name, 'Finding ' || practice_id) as name,
    coalesce(found.family_name, followed.family_name, 'Several DRG families') as family,
    coalesce(found.verdict, followed.verdict) as verdict,
    case when run_settings.provider_names then found.owner end as owner,
    coalesce(found.kind = 'practice', false) as is_practice,
    coalesce(found.lever, 'use') as lever,
    found.main_item,
    found.main_family,
    found.side_of_concern,
    found.evidence,
    found.comparator,
    found.attributed_to,
    found.cheaper_is_worse,
    start_month,
    small_families,
    small_families_money,
    band_of(found.q_value) as band,
    about(found.stays) as stays,
    case when not is_few(found.stays - found.exposed_stays) then about(found.exposed_stays) end as exposed_stays,
    money(found.money_at_stake) as money,
    money(found.variable_money) as variable_money,
    money(found.money_low) as low,
    money(found.money_high) as high,
    money(found.money_before_review) as money_before_review,
    figures(found.excess_cost_per_stay) as excess,
    figures(found.excess_cost_low) as excess_low,
    figures(found.excess_cost_high) as excess_high,
    figures(columns('^(own_cost|following_cost|variable_cost|cost_through_days)$')),
    figures(columns('^(days|death|complication|facility_discharge|readmission)_(difference|low|high)$'), digits := 2),
    columns('_finding$'),
    [
        { 'cost': figures(entry.value), 'name': entry.key }
        for entry in map_entries(cast(cast(found.cost_by_category as json) as map (string, double)))
        if abs(entry.value) >= abs(found.excess_cost_per_stay) / 20
    ] as categories
from listed_practices
left join found using (practice_id)
left join followed using (practice_id)
left join small_parts using (practice_id)
cross join run_settings
order by practice
