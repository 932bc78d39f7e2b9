-- One row per line of an inpatient claim, and one for all the other claims, with the amount that is this run's cost.
-- A bill is a claim under one bill type: a replacement may keep the claim_id of the claim that it replaces.
{{ config(enabled=connector() == 'tuva', materialized='table') }}
{% set words = [
    'admit_source_code', 'admit_type_code', 'discharge_disposition_code', 'drg_code_type', 'drg_code', 'ms_drg_code',
    'apr_drg_code', 'hcpcs_code', 'rendering_npi', 'billing_npi', 'facility_npi',
] %}

with input as (
    select
        *,
        -- Spreadsheets drop the zero in front of a revenue code, and some payers add one to a bill type.
        lpad({{ clean_id('revenue_center_code') }}, 4, '0') as revenue_code,
        {{ tuva_bill_type() }} as bill_type
    from ({{ read_source('tuva', 'medical_claim') }}) as claims
),

-- Bill types 11x and 12x are a hospital's inpatients. With no bill type, a DRG or a bed shows one.
classed as (
    select
        *,
        coalesce(lower(claim_type) not like 'prof%', true) and coalesce(
            substr(bill_type, 1, 2) in ('11', '12'),
            {{ clean_text('coalesce(drg_code, ms_drg_code, apr_drg_code)') }} is not null
            or revenue_code between '0100' and '0219',
            false
        ) as looks_inpatient
    from input
),

claims as (
    select
        data_source,
        claim_id,
        max(allowed_amount <> 0) as has_allowed,
        max(paid_amount <> 0) as has_paid
    from classed
    where looks_inpatient
    group by data_source, claim_id
),

-- One amount serves the whole run. A mixture would make the stays with only a paid amount look cheap.
basis as (
    select count(*) filter (where has_allowed) >= 0.9 * count(*) filter (where has_allowed or has_paid) as is_allowed
    from claims
),

lines as (
    select
        classed.*,
        classed.looks_inpatient or classed.bill_type is null and claims.claim_id is not null as is_inpatient,
        case when basis.is_allowed then classed.allowed_amount else classed.paid_amount end as amount,
        case when basis.is_allowed then classed.allowed_amount_unreadable else classed.paid_amount_unreadable end
            as is_unreadable,
        case when basis.is_allowed then 'allowed amount' else 'paid amount' end as cost_basis
    from classed
    left join claims
        on classed.claim_id = claims.claim_id and coalesce(classed.data_source, '') = coalesce(claims.data_source, '')
    cross join basis
)

select
    {{ tuva_bill() }} as bill,
    cost_basis,
    1 as row_count,
    amount,
    is_unreadable,
    data_source,
    claim_id,
    bill_type,
    claim_line_number,
    revenue_code,
    service_unit_quantity,
    payer,
    {% for name in ['claim_start_date', 'claim_end_date', 'admission_date', 'discharge_date', 'paid_date'] %}
    cast({{ name }} as date) as {{ name }},
    {% endfor %}
    {% for name in words %}
    {{ clean_id(name) }} as {{ name }},
    {% endfor %}
    {{ clean_id('person_id') }} as person_id
from lines
where is_inpatient
union all
select null, max(cost_basis), count(*), sum(amount){{ ', null' * (14 + words | length) }}  -- noqa: AL03,LT09
from lines
where not is_inpatient
