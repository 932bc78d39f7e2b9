-- One row per practice, across all its DRG families and codes.
with parts as (
    select
        *,
        row_number() over (
            partition by practice_id order by round(money_before_review, 2) desc, exposed_stays desc, finding_id asc
        ) as place,
        sum(cast(money_before_review as decimal(28, 2))) over (partition by practice_id, lever) as lever_money
    from {{ ref('opportunities') }}
    where kind = 'practice'
),

main_parts as (
    select * from parts
    qualify row_number() over (partition by practice_id order by lever_money desc, place asc) = 1
),

-- The answers that were given on the practice as a whole, if any.
verdicts as (
    select
        parts.practice_id,
        given.*
    from {{ ref('int_finding_verdicts') }} as reached
    inner join parts on reached.carrier_id = parts.finding_id
    inner join {{ ref('stg_verdicts') }} as given on reached.finding_id = given.finding_id
    where reached.is_on_practice
    qualify row_number() over (
        partition by parts.practice_id
        order by given.counts_from desc nulls last, given.verdict = 'rejected' desc, given.finding_id asc
    ) = 1
),

groups as (
    select
        practice_id,
        min(item_group) as item_group
    from {{ ref('int_items') }}
    group by practice_id
),

totals as (
    select
        practice_id,
        {% for name in ['money_before_review', 'money_at_stake', 'variable_money', 'money_error', 'shared_error'] %}
        {{ exact_sum(name) }} as {{ name }},
        {% endfor %}
        count(*) as families,
        cast(sum(stays) as bigint) as stays,
        cast(sum(exposed_stays) as bigint) as exposed_stays,
        max(last_reviewed) as last_reviewed,
        max(answers_so_far) as answers_so_far,
        min(cheaper_is_worse) as cheaper_is_worse,
        case when count(verdict) = count(*) and min(verdict) = max(verdict) then min(verdict) end as shared_verdict
    from parts
    group by practice_id
),

{% set margin = money_margin('power(totals.money_error, 2)', 'totals.shared_error') %}
joined as (
    select
        totals.practice_id,
        main.lever,
        main.domain,
        coalesce(groups.item_group, main.exposure_code) as exposure_code,
        coalesce(groups.item_group, main.exposure_name) as exposure_name,
        main.finding_id as main_finding_id,
        totals.families,
        if(totals.families > 1, {{ in_words('totals.families') }} || ' DRG families', main.family_name) as family_name,
        main.attributed_to,
        main.evidence,
        totals.stays,
        totals.exposed_stays,
        totals.cheaper_is_worse,
        totals.money_before_review,
        totals.money_at_stake,
        greatest(totals.money_at_stake - {{ margin }}, 0) as money_low,
        totals.money_at_stake + {{ margin }} as money_high,
        totals.variable_money,
        coalesce(totals.shared_verdict, verdicts.verdict) as verdict,
        {% for name in ['note', 'reviewer', 'reviewed_on', 'owner', 'starts_on', 'target'] %}
        coalesce(verdicts.{{ name }}, main.{{ name }}) as {{ name }},
        {% endfor %}
        totals.last_reviewed,
        totals.answers_so_far
    from totals
    inner join main_parts as main on totals.practice_id = main.practice_id
    left join verdicts on totals.practice_id = verdicts.practice_id
    left join groups on totals.practice_id = groups.practice_id
),

ranked as (
    select
        *,
        cast(row_number() over (
            order by
                coalesce(verdict = 'rejected', false), round(money_low, 2) desc, round(money_at_stake, 2) desc,
                practice_id asc
        ) as int) as rank
    from joined
)

{{ labelled('ranked') }}
