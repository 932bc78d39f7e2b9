-- One row per finding: the latest value given for each field, and how many of its answers cannot be read.
{% set fields = ['verdict', 'note', 'reviewer', 'owner', 'starts_on', 'target'] %}
{% set to_clear = regex_replace('lower(clear_fields)', '[^a-z]|\\band\\b') %}

with input as (select * from {{ ref('input_verdicts') }}),

answers as (
    select
        coalesce(finding_id, '') as finding_id,
        verdict as typed_verdict,
        {{ meaning('verdict', 'input.verdict') }} as verdict,
        note,
        reviewer,
        owner,
        cast(starts_on as date) as starts_on,
        cast(target as double) as target,
        reviewed_on,
        last_reviewed,
        coalesce(answers_so_far, 0) as answers_so_far,
        coalesce({{ to_clear }}, '') as to_clear,
        reviewed_on_unreadable or starts_on_unreadable as has_bad_date,
        target_unreadable or target < 0 as has_bad_target
    from input
    where
        coalesce(verdict, owner, clear_fields) is not null or starts_on is not null or target is not null
        or starts_on_unreadable or target_unreadable or note is not null and finding_id is not null
),

-- An answer with no date is later than those that its workbook showed. With no verdict, it amends the first one.
dated as (
    select
        *,
        cast(coalesce(
            reviewed_on,
            last_reviewed,
            case
                when verdict is null
                    then min(case when verdict is not null then reviewed_on end) over (partition by finding_id)
            end
        ) as date) as counts_from
    from answers
),

ordered as (
    select
        *,
        dense_rank() over (
            partition by finding_id
            order by
                counts_from asc nulls first, answers_so_far asc, reviewed_on is null and verdict is null,
                reviewed_on asc nulls last
        ) as place,
        max(answers_so_far) over (partition by finding_id) as most_so_far
    from dated
),

latest as (
    select
        {% for name in fields %}
        {% set is_cleared = "to_clear = 'all' or to_clear like '%" ~ name | replace('_', '') ~ "%'" %}
        max(case when {{ name }} is not null or {{ is_cleared }} then place end) over (partition by finding_id)
            as {{ name }}_place,
        {% endfor %}
        *
    from ordered
)

-- Of answers that cannot be put in order, the one that claims least stands: rejected, and the later start.
select
    finding_id,
    case
        when max(place = verdict_place and verdict = 'rejected') then 'rejected'
        else max(case when place = verdict_place then verdict end)
    end as verdict,
    {% for name in fields[1:] %}
    max(case when place = {{ name }}_place then {{ name }} end) as {{ name }},
    {% endfor %}
    cast(max(reviewed_on) as date) as reviewed_on,
    max(case when place = verdict_place then counts_from end) as counts_from,
    max(case when place = verdict_place then answers_so_far end) as verdict_follows,
    max(counts_from) as last_reviewed,
    cast(greatest(count(*), max(answers_so_far) + 1) as int) as answers_so_far,
    {% set doubts = [] %}
    {% for name in ['verdict', 'owner', 'starts_on', 'target'] %}
    {% set value = 'case when place = %s_place or reviewed_on is null and most_so_far = 0 then %s end' % (name, name) %}
    {% do doubts.append('min(%s) != max(%s)' % (value, value)) %}
    {% endfor %}
    coalesce({{ doubts | join(' or ') }}, false) as is_in_doubt,
    count(case when finding_id = '' or typed_verdict is not null and verdict is null then 1 end) as bad_verdicts,
    count(case when has_bad_date then 1 end) as bad_dates,
    count(case when has_bad_target then 1 end) as bad_targets,
    count(case
        when not {{ regex_matches('to_clear', '^(all|(' ~ fields | join('|') | replace('_', '') ~ ')*)$') }} then 1
    end) as bad_clears
from latest
group by finding_id
