-- One row per finding and answer that reaches it. An answer on any code of an item, or any member of a group, reaches
-- that family's part of the practice; one on a practice reaches all its parts. Of several, the latest verdict `stands`,
-- and each other field is the part's own, or else the practice's.
with verdicts as (select * from {{ ref('stg_verdicts') }}),

names as ({{ item_names() }}),

reached as (
    select distinct
        findings.carrier_id,
        verdicts.*,
        verdicts.finding_id like 'P%' as is_on_practice
    from verdicts
    inner join names on names.name = {{ named_item('verdicts.finding_id') }}
    inner join {{ ref('int_findings') }} as findings
        on names.item_id = findings.item_id and names.is_price = findings.is_price
    where verdicts.finding_id like 'P%' or substr(verdicts.finding_id, 1, 10) = findings.family_key
)

select
    carrier_id,
    finding_id,
    is_on_practice,
    verdict,
    counts_from,
    max(last_reviewed) over (partition by carrier_id) as last_reviewed,
    max(answers_so_far) over (partition by carrier_id) as answers_so_far,
    {% for name in ['note', 'reviewer', 'reviewed_on', 'owner', 'starts_on', 'target'] %}
    first_value({{ name }}) over (
        partition by carrier_id
        order by {{ name }} is null asc, is_on_practice asc, counts_from desc nulls last, finding_id asc
    ) as {{ name }},
    {% endfor %}
    row_number() over (
        partition by carrier_id
        order by
            verdict is null asc, counts_from desc nulls last, verdict_follows desc, is_on_practice asc,
            verdict = 'rejected' desc, finding_id asc
    ) = 1 as stands
from reached
