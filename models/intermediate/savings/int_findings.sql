-- One row per DRG family and code, and one per price that differs there: what was found, before any verdict.
{% set counts =
    'family_key, drg_family, code_id, item_id, domain, exposure_code, exposure_name, stays, exposed_stays' %}

with exposures as (select * from {{ ref('int_family_exposures') }}),

items as (select * from {{ ref('int_items') }}),

judged as (
    select
        *,
        coalesce(lever = 'price', false) as is_price
    from {{ ref('item_findings') }}
    where not is_owner
),

item_rows as (
    select * from exposures
    where finding_id = item_finding_id
),

prices as (
    select
        judged.drg_family,
        judged.item_id,
        items.price_key
    from judged
    inner join items on judged.item_id = items.code_id
    where judged.is_price
),

-- noqa: disable=RF02
findings as (
    select
        {{ counts }},
        role,
        untested_reason,
        finding_id,
        item_finding_id,
        false as is_price
    from exposures
    union all
    select
        {{ counts }},
        role,
        untested_reason,
        family_key || price_key as finding_id,
        family_key || price_key as item_finding_id,
        true as is_price
    from item_rows
    inner join prices using (drg_family, item_id)
),

-- An item's finding is in the row of one of its codes, and a group's in that of one of its members.
placed as (
    select
        findings.*,
        case when findings.is_price then practice.price_practice_id else practice.practice_id end as practice_id,
        case when practice.code_id is not null then coalesce(leads.finding_id, findings.item_finding_id) end
            as practice_finding_id,
        coalesce(leads.finding_id, nullif(findings.item_finding_id, findings.finding_id)) as bundled_with,
        coalesce(leads.exposure_name, other_lead.name, findings.exposure_name) as lead_name,
        case
            when findings.finding_id != findings.item_finding_id then 'travels_with_another'
            else coalesce(judged.reason, findings.untested_reason, 'imprecise')
        end as reason,
        judged.lever
    from findings
    left join judged
        on
            findings.drg_family = judged.drg_family
            and findings.item_id = judged.item_id
            and findings.is_price = judged.is_price
    left join items as practice on judged.practice_item_id = practice.code_id
    left join item_rows as leads on judged.drg_family = leads.drg_family and judged.lead_item_id = leads.item_id
    left join items as other_lead on judged.lead_item_id = other_lead.code_id
)

select
    placed.*,
    coalesce(placed.practice_finding_id, placed.item_finding_id) as carrier_id,
    reasons.kind,
    reasons.sentence,
    reasons.missing_evidence
from placed
inner join {{ ref('finding_reasons') }} as reasons on placed.reason = reasons.reason
