-- One row per followed finding and facility, service or provider: its use in the latest year.
with rates as (
    select
        use_gaps.finding_id,
        followed.drg_family,
        followed.domain,
        followed.exposure_code,
        followed.exposure_name,
        use_gaps.level,
        use_gaps.entity_id,
        use_gaps.level = followed.attributed_level as is_attributed,
        use_gaps.stays,
        use_gaps.exposed_stays,
        use_gaps.expected_exposed_stays,
        cast(use_gaps.exposed_stays as double) / use_gaps.stays as use_rate,
        {% for name, errors in [('shrunk_rate', 0), ('rate_low', -1.96), ('rate_high', 1.96)] %}
        least(greatest(use_gaps.peer_rate + use_gaps.shrunk_gap + ({{ errors }}) * use_gaps.gap_error, 0), 1)
            as {{ name }},
        {% endfor %}
        use_gaps.peer_rate,
        case when verdicts.verdict = 'rejected' then 0 else coalesce(savings.money, 0) end as money_at_stake
    from {{ ref('int_use_gaps') }} as use_gaps
    inner join {{ ref('int_followed_findings') }} as followed on use_gaps.finding_id = followed.finding_id
    left join {{ ref('int_entity_savings') }} as savings
        on
            use_gaps.finding_id = savings.finding_id
            and use_gaps.level = savings.level
            and use_gaps.entity_id = savings.entity_id
    left join {{ ref('stg_verdicts') }} as verdicts on use_gaps.finding_id = verdicts.finding_id
)

{{ labelled('rates') }}
