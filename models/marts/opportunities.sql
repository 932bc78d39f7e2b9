-- One row per DRG family and exposure: what kind of finding it is, what it costs and what could be saved.
with peer_rates as (
    select distinct
        finding_id,
        peer_rate
    from {{ ref('int_use_gaps') }}
),

reviewed as (
    select
        findings.finding_id,
        findings.drg_system,
        findings.drg_family,
        findings.family_name,
        findings.domain,
        findings.exposure_code,
        findings.exposure_name,
        coalesce(judgements.kind, 'undetermined') as kind,
        findings.reason,
        findings.evidence,
        findings.missing_evidence,
        findings.comparator,
        findings.bundled_with,
        findings.attributed_to,
        savings.top_entity_id,
        findings.peer_group,
        findings.peers,
        findings.stays,
        findings.exposed_stays,
        judgements.excess as excess_cost_per_stay,
        judgements.excess - 1.96 * judgements.excess_error as excess_cost_low,
        judgements.excess + 1.96 * judgements.excess_error as excess_cost_high,
        judgements.p_value,
        judgements.q_value,
        judgements.variation_p as variation_p_value,
        judgements.median_order_hours,
        judgements.severity_gap,
        judgements.complication_gap,
        judgements.case_mix_share,
        judgements.excess_through_days as cost_through_days,
        judgements.excess_through_complications as cost_through_complications,
        case when judgements.excess is not null then findings.own_cost end as own_cost,
        judgements.excess - findings.own_cost as following_cost,
        judgements.variable_excess as variable_cost,
        judgements.excess - judgements.variable_excess as fixed_cost,
        judgements.excess_by_category as cost_by_category,
        {% for outcome in ['days', 'death', 'complication', 'facility_discharge', 'readmission'] %}
        {% set source = 'judgements.' ~ ('extra_days' if outcome == 'days' else outcome) %}
        {{ source }} as {{ outcome }}_difference,
        {{ source }}_low as {{ outcome }}_low,
        {{ source }}_high as {{ outcome }}_high,
        case
            when {{ source }} is null then 'too few events to tell'
            when {{ source }}_low > 0 then 'higher'
            when {{ source }}_high < 0 then 'lower'
            else 'no clear difference'
        end as {{ outcome }}_finding,
        {% endfor %}
        coalesce(judgements.cheaper_is_worse, false) as cheaper_is_worse,
        peer_rates.peer_rate,
        case when peer_rates.peer_rate is not null then 'Average use by peers for like patients' end
            as peer_rate_name,
        coalesce(savings.movable_stays, 0) as movable_stays,
        coalesce(savings.money, 0) as money_before_review,
        {% for name, source in [('at_stake', 'money'), ('low', 'money_low'), ('high', 'money_high')] %}
        case when verdicts.verdict = 'rejected' then 0 else coalesce(savings.{{ source }}, 0) end as money_{{ name }},
        {% endfor %}
        verdicts.verdict,
        verdicts.note,
        verdicts.reviewer,
        verdicts.reviewed_on,
        verdicts.owner,
        verdicts.starts_on
    from {{ ref('int_findings') }} as findings
    left join {{ ref('exposure_judgements') }} as judgements
        on findings.drg_family = judgements.drg_family and findings.code_id = judgements.code_id
    left join {{ ref('int_practice_savings') }} as savings on findings.finding_id = savings.finding_id
    left join peer_rates on findings.finding_id = peer_rates.finding_id
    left join {{ ref('stg_verdicts') }} as verdicts on findings.finding_id = verdicts.finding_id
),

ranked as (
    select
        *,
        cast(row_number() over (
            order by
                kind != 'practice',
                kind != 'uniform',
                kind = 'none',
                kind = 'undetermined',
                coalesce(verdict = 'rejected', false),
                round(money_low, 2) desc,
                money_at_stake desc,
                -- Then the cost that the evidence supports, care before diagnoses.
                coalesce(excess_cost_low <= 0, true),
                domain = 'diagnosis',
                round(greatest(excess_cost_low, -excess_cost_high) * exposed_stays, 2) desc nulls last,
                exposed_stays desc,
                finding_id asc
        ) as int) as rank
    from reviewed
)

{{ labelled('ranked') }}
