-- One row per stay and diagnosis or procedure on its claims. Only the last bill says which is principal.
{{ config(enabled=connector() == 'tuva', materialized='table') }}
{% set places = range(1, 26) %}
{% set names = ['diagnosis_code', 'diagnosis_poa', 'procedure_code', 'procedure_date'] %}

with claims as (
    select
        *,
        {{ tuva_bill() }} as bill
    from ({{ read_source('tuva', 'medical_claim') }}) as claims
),

headers as (
    select distinct
        bills.encounter_id,
        bills.is_last,
        {% for name in names %}
        {% for place in places %}
        claims.{{ name }}_{{ place }},
        {% endfor %}
        {% endfor %}
        claims.diagnosis_code_type,
        claims.procedure_code_type
    from claims
    inner join {{ ref('tuva_stay_bills') }} as bills on claims.bill = bills.bill
    where not bills.is_second_payer
),

unpivoted as (
    select
        headers.encounter_id,
        headers.is_last,
        places.place,
        {% for name in names %}
        case places.place
            {% for place in places %}
            when {{ place }} then headers.{{ name }}_{{ place }}
            {% endfor %}
        end as {{ name }},
        {% endfor %}
        headers.diagnosis_code_type,
        headers.procedure_code_type
    from headers
    cross join (values ({{ places | join('), (') }})) as places (place)
)

{% for domain, flag, day in [('diagnosis', 'diagnosis_poa', 'null'), ('procedure', 'null', 'procedure_date')] %}
{{ 'union all' if not loop.first }}
select
    '{{ domain }}' as domain,
    encounter_id,
    -- Some codes mean one thing in ICD-9 and another in ICD-10.
    upper(replace(trim({{ domain }}_code), '.', ''))
    || case when lower({{ domain }}_code_type) like 'icd%9%' then ' (ICD-9)' else '' end as code,
    cast({{ day }} as string) as done_on,
    cast(coalesce(max(case when is_last then {{ flag }} end), max({{ flag }})) as string) as flag,
    max(is_last and place = 1) as is_principal
from unpivoted
where {{ clean_text(domain ~ '_code') }} is not null
group by 1, 2, 3, 4
{% endfor %}
