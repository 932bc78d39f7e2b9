-- One row per panel and finding: features that are followed, after a lag, by a change in an outcome.
with findings as (
    select
        panel_id,
        rank,
        outcome,
        features,
        feature_names,
        directions,
        are_alike,
        dividing_period,
        lag,
        onset_period,
        timing = 'onset only' as is_onset_only,
        case timing
            when 'onset only'
                then 'The features are constant over time, so only the onset is identified, not the lag.'
            when 'lag uncertain'
                then 'The onset is firmer than the lag: another dividing period may fit as well.'
        end as timing_note,
        confirmed,
        p_value,
        test,
        compared,
        effect,
        effect - effect_margin as effect_low,
        effect + effect_margin as effect_high,
        is_effect_held_out,
        sensitivity,
        specificity,
        high_entities,
        low_entities,
        method
    from {{ ref('panel_findings') }}
)

{{ labelled('findings') }}
