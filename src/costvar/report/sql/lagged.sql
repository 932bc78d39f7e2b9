-- Confirmed findings, each panel's best first. The path is the gap between the two groups: the hospital's own outcomes
-- are relative to peers, so apart the others would seem to get worse.
with findings as (
    select
        *,
        panel_id in ('hospital providers', 'hospital facilities') as is_hospitals_own,
        -- As a percentage of what was expected, or per 100 stays.
        if(is_hospitals_own, 100, 1) as scale
    from lagged_associations
    where confirmed
    order by rank, p_value, panel_id
    limit getvariable('lagged')
),

-- The mean of one or two entities is too near their own values.
gaps as (
    select
        panel_id,
        rank,
        period_number,
        coarse(min(period)) as label,
        min(phase) = 'after' as is_after,
        min(scale) * total(if(level = 'high', mean, -mean)) as gap,
        min(scale) * 1.96 * sqrt(sum(standard_error ** 2)) as margin
    from lagged_paths
    inner join findings using (panel_id, rank)
    where entities > 2
    group by all
    having count(*) = 2
),

paths as (
    select
        panel_id,
        rank,
        list({
            'period': period_number,
            'label': label,
            'is_after': is_after,
            'gap': figures(gap),
            'low': figures(gap - margin),
            'high': figures(gap + margin)
        } order by period_number) as path
    from gaps
    group by panel_id, rank
)

select
    panel_id,
    is_hospitals_own,
    outcome,
    feature_names,
    directions,
    are_alike,
    lag,
    timing_note is null and not is_onset_only as is_lag_known,
    is_effect_held_out,
    -- In a panel of the user's own, an entity may be a patient.
    if(is_hospitals_own, high_entities, about(high_entities)) as high_entities,
    if(is_hospitals_own, low_entities, about(low_entities)) as low_entities,
    coarse(onset_period) as onset,
    band_of(p_value) as band,
    figures(columns('^effect') * scale, digits := 2),
    coalesce(path, []) as path
from findings
left join paths using (panel_id, rank)
order by panel_id, rank
