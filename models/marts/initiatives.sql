-- One row per accepted practice or finding with a start date: what it has saved, and how it stands.
{% set outcomes = ['days', 'death', 'complication', 'readmission'] %}
{% set answers = 'owner starts_on target note reviewer reviewed_on last_reviewed answers_so_far'.split() %}

with figures as (select * from {{ ref('initiative_figures') }}),

baselines as (
    select
        finding_id,
        count(*) as months
    from figures
    where part = 'before'
    group by finding_id
),

totals as (
    select
        finding_id,
        count(*) as months,
        sum(stays) as stays,
        max(month) as last_month,
        {% for name in ['saving', 'variable_saving'] %}
        {{ exact_sum(name) }} as {{ name }},
        {% endfor %}
        max_by(cumulative_low, month) as saving_low,
        max_by(cumulative_high, month) as saving_high
    from {{ ref('realised_savings') }}
    group by finding_id
),

measured as (
    select
        {% for name in ['finding_id', 'practice_id', 'lever', 'domain', 'exposure_name', 'family_name'] %}
        own.{{ name }},
        {% endfor %}
        {% for name in answers %}
        verdicts.{{ name }},
        {% endfor %}
        nullif(coalesce(verdicts.target, own.money_at_stake), 0) as yearly_goal,
        cast(coalesce(baselines.months, 0) as int) as baseline_months,
        cast(coalesce(totals.months, 0) as int) as months,
        cast(coalesce(totals.stays, 0) as bigint) as stays,
        totals.saving,
        totals.saving_low,
        totals.saving_high,
        totals.variable_saving,
        round(totals.saving * own.following_share, 2) as following_saving,
        round(
            nullif(coalesce(verdicts.target, own.money_at_stake), 0)
            * ({{ days_between('verdicts.starts_on', 'last_day(totals.last_month)') }} + 1) / 365, 2
        ) as due_so_far,
        case when own.is_by_effect then 'estimated effect' when not own.is_by_effect then 'cost lines' end as valued_by,
        own.substitutes,
        round(coalesce(totals.saving, 0) - own.restated_by, 2) as earlier_saving,
        own.restated_because,
        {% for name in outcomes %}
        own.{{ name }}_before,
        own.{{ name }}_after,
        {{ outcome_change('own.' ~ name) }} as {{ name }}_finding,
        {% endfor %}
        own.obstacle,
        own.is_slipping
    from figures as own
    inner join {{ ref('stg_verdicts') }} as verdicts on own.finding_id = verdicts.finding_id
    left join baselines on own.finding_id = baselines.finding_id
    left join totals on own.finding_id = totals.finding_id
    where own.part = 'initiative'
),

judged as (
    select
        *,
        (saving + following_saving) / nullif(due_so_far, 0) as progress,
        case
            when obstacle is not null then obstacle
            when 'higher' in (days_finding, death_finding, complication_finding, readmission_finding)
                then 'worse_outcomes'
            when months = 0 then 'no_months_since'
            when months < 3 then 'few_months_since'
            when is_slipping then 'slipping'
            when saving_high < 0 then 'costs_more'
            when saving_low <= 0 and months < 6 and saving_high >= coalesce(due_so_far, 0) then 'not_yet_clear'
            when saving_low <= 0 then 'not_clear'
            when due_so_far is null then 'no_goal'
            when saving + following_saving < 0.8 * due_so_far then 'short_of_goal'
            else 'near_goal'
        end as reason
    from measured
),

stated as (
    select
        {% for name in [
            'finding_id', 'practice_id', 'lever', 'domain', 'exposure_name', 'family_name',
            'yearly_goal', 'baseline_months', 'months', 'stays', 'saving', 'saving_low', 'saving_high', 'variable_saving',
            'following_saving', 'due_so_far', 'progress', 'valued_by', 'substitutes', 'earlier_saving', 'restated_because',
        ] + answers %}
        judged.{{ name }},
        {% endfor %}
        {% for name in outcomes %}
        judged.{{ name }}_before,
        judged.{{ name }}_after,
        judged.{{ name }}_finding,
        {% endfor %}
        reasons.status,
        reasons.sentence as status_reason
    from judged
    inner join {{ ref('initiative_statuses') }} as reasons on judged.reason = reasons.reason
)

{{ labelled('stated') }}
