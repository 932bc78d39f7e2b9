-- The initiatives that touch a service, with its own part of what each saved.
select
    entity,
    coalesce(exposure_name, 'Finding ' || finding_id) as name,
    owner,
    strftime(starts_on, '%B %Y') as start,
    status,
    status_reason,
    money(saving_shares.saving) as saving,
    money(initiatives.saving) as whole_saving,
    money(saving_low) as low,
    money(saving_high) as high,
    saving_low > 0 or saving_high < 0 as is_clear,
    money(earlier_saving) as earlier_saving
from initiatives
inner join entities on entities.level = 'service'
left join saving_shares using (finding_id, level, entity_id)
where
    baseline_cost <> 0 or actual_cost <> 0
    -- One with nothing measured yet belongs to the services that use its practice.
    or months = 0 and exists (
        from practice_use as used
        where
            (used.level, used.entity_id) = (entities.level, entities.entity_id)
            and initiatives.finding_id in (used.finding_id, used.practice_id)
    )
order by entity asc, saving desc nulls last, finding_id asc
