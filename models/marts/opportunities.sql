-- One row per DRG family, exposure and lever: what kind of finding it is, what it costs and what could be saved.
with peer_rates as (
    select distinct
        finding_id,
        peer_rate
    from {{ ref('practice_use') }}
),

owners as (
    select * from {{ ref('int_entity_savings') }}
    where money > 0 and entity_id != 'unknown'
    qualify row_number() over (partition by finding_id order by round(money, 4) desc, entity_id asc) = 1
),

reviewed as (
    select
        {% for name in [
            'finding_id', 'practice_id', 'lever', 'drg_system', 'drg_family', 'family_name', 'domain', 'exposure_code',
            'exposure_name', 'kind', 'reason', 'evidence', 'missing_evidence', 'comparator', 'bundled_with',
            'attributed_to', 'peer_group', 'peers', 'stays', 'exposed_stays',
        ] %}
        words.{{ name }},
        {% endfor %}
        owners.entity_id as top_entity_id,
        judged.excess as excess_cost_per_stay,
        judged.excess - 1.96 * judged.excess_error as excess_cost_low,
        judged.excess + 1.96 * judged.excess_error as excess_cost_high,
        judged.p_value,
        judged.q_value,
        judged.variation_p as variation_p_value,
        judged.median_order_hours,
        judged.severity_gap,
        judged.complication_gap,
        judged.case_mix_share,
        judged.through_days as cost_through_days,
        judged.through_complications as cost_through_complications,
        judged.own_cost,
        judged.excess - judged.own_cost as following_cost,
        judged.variable_excess as variable_cost,
        judged.excess - judged.variable_excess as fixed_cost,
        judged.excess_by_category as cost_by_category,
        {% for outcome in ['days', 'death', 'complication', 'facility_discharge', 'readmission'] %}
        {% set source = 'judged.' ~ ('extra_days' if outcome == 'days' else outcome) %}
        {{ source }} as {{ outcome }}_difference,
        {{ source }}_low as {{ outcome }}_low,
        {{ source }}_high as {{ outcome }}_high,
        case
            when words.is_price then 'held equal'
            {% if outcome == 'days' %}
            when judged.is_daily then 'held equal'
            {% endif %}
            when {{ source }} is null then 'too few events to tell'
            when {{ source }}_low > 0 then 'higher'
            when {{ source }}_high < 0 then 'lower'
            else 'no clear difference'
        end as {{ outcome }}_finding,
        {% endfor %}
        coalesce(judged.cheaper_is_worse, false) as cheaper_is_worse,
        peer_rates.peer_rate,
        case when peer_rates.peer_rate is not null then 'Average use by peers for like patients' end
            as peer_rate_name,
        coalesce(judged.movable_stays, 0) as movable_stays,
        coalesce(judged.money, 0) as money_before_review,
        {% set margin = money_margin('power(judged.money_error, 2)', 'judged.shared_error') %}
        {% for name, amount in [
            ('money_at_stake', 'coalesce(judged.money, 0)'), ('variable_money', 'judged.variable_money'),
            ('money_low', 'greatest(coalesce(judged.money - ' ~ margin ~ ', 0), 0)'),
            ('money_high', 'coalesce(judged.money + ' ~ margin ~ ', 0)'),
            ('money_error', 'judged.money_error'), ('shared_error', 'judged.shared_error'),
        ] %}
        case when verdicts.verdict = 'rejected' then 0 else {{ amount }} end as {{ name }},
        {% endfor %}
        verdicts.verdict,
        verdicts.note,
        verdicts.reviewer,
        verdicts.reviewed_on,
        verdicts.owner,
        verdicts.starts_on,
        verdicts.target,
        verdicts.last_reviewed,
        verdicts.answers_so_far,
        own_answers.finding_id is not null as is_answered
    from {{ ref('int_finding_words') }} as words
    left join {{ ref('item_findings') }} as judged on {{ is_judgement_of('words', 'judged') }}
    left join owners on words.finding_id = owners.finding_id
    left join peer_rates on words.finding_id = peer_rates.finding_id
    left join {{ ref('int_finding_verdicts') }} as verdicts
        on words.carrier_id = verdicts.carrier_id and verdicts.stands
    left join {{ ref('stg_verdicts') }} as own_answers on words.finding_id = own_answers.finding_id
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
