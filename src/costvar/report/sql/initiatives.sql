-- One row per initiative, the largest saving first. An outcome that 1-10 patients had has no rate.
-- A month of 1-10 stays has no figure of its own.
with restated as (
    select
        finding_id,
        list({
            'month': strftime(month, '%b %Y'),
            'saving': case when stays > 10 then money(saving) end,
            'earlier': case when stays > 10 then money(earlier_saving) end,
            'because': restated_because
        } order by month) as restatements
    from realised_savings
    where restated_because is not null
    group by finding_id
),

caught_up as (
    select
        finding_id,
        list({ 'month': strftime(month, '%B %Y'), 'cost': money(catch_up) } order by month) as catch_ups
    from realised_savings
    where money(catch_up) <> 0
    group by finding_id
),

hidden as (
    select
        finding_id,
        list({ 'level': level, 'count': entities, 'saving': saving } order by level) as hidden_shares
    from (
        select
            finding_id,
            level,
            count(*) as entities,
            money(total(saving), digits := 2) as saving
        from listed_shares
        where not is_shown
        group by finding_id, level
    ) as levels
    group by finding_id
)

select
    finding_id as id,
    practice,
    coalesce(exposure_name, 'Finding ' || finding_id) as name,
    family_name as family,
    case when run_settings.provider_names then owner end as owner,
    strftime(starts_on, '%B %Y') as start,
    period_of(starts_on, 1) as start_month,
    target is not null as has_target,
    months,
    about(stays) as stays,
    money(columns('^(yearly_goal|due_so_far)$')),
    money(columns('^(saving(_low|_high)?|(variable|following|earlier)_saving)$')),
    restated_because,
    round(progress, 2) as progress,
    valued_by,
    substitutes,
    status,
    status_reason,
    case when stays > 10 then figures(columns('^(.*_before|days_after)$'), digits := 2) end,
    case
        when stays > 10 and not is_few(round(stays * columns('^(death|complication|readmission)_after$')))
            then figures(columns('^(death|complication|readmission)_after$'), digits := 2)
    end,
    columns('^(days|death|complication|readmission)_finding$'),
    coalesce(restatements, []) as restatements,
    coalesce(catch_ups, []) as catch_ups,
    coalesce(hidden_shares, []) as hidden_shares
from initiatives
left join listed_practices using (practice_id)
left join restated using (finding_id)
left join caught_up using (finding_id)
left join hidden using (finding_id)
cross join run_settings
order by saving desc nulls last, id asc
