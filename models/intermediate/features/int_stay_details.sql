-- One row per stay and candidate feature that is not a single code. Nothing here is learnt after the window, but
-- for the month of discharge, which lets a model absorb price drift. Severity is assigned at discharge, so is absent.
{{ config(materialized='view') }}

{% set categories = {
    'sex': 'Sex', 'admission_type': 'Admission type', 'admission_source': 'Admission source', 'race': 'Race',
    'ethnicity': 'Ethnicity', 'payer': 'Payer', 'facility_id': 'Facility',
} %}
{% set state = ['sex', 'admission_type'] %}

with stays as (select * from {{ ref('int_usable_stays') }}),

facts as (
    select stays.stay_id, {{ each_element('encounters.facts') }} as given
    from {{ ref('stg_encounters') }} as encounters
    inner join stays on encounters.encounter_id = stays.encounter_id
),

codes as (select * from {{ ref('int_codes') }}),

early_codes as (
    select * from {{ ref('int_stay_codes') }}
    where early_events > 0
),

missing_feeds as (select * from {{ ref('int_missing_feeds') }}),

-- The branches read as rows of one table, under the first one's names.
-- noqa: disable=LT09,AL03
details as (
    select
        stay_id,
        'encounter' as domain,
        'Age' as feature,
        'number' as kind,
        true as is_state,
        age as number,
        cast(null as string) as text
    from stays
    {% for column, label in categories.items() %}
    union all
    select stay_id, 'encounter', '{{ label }}', 'category', {{ column in state }}, null, {{ column }}
    from stays
    {% endfor %}
    union all
    select
        stay_id, 'calendar', 'Month', 'number', true,
        year(discharge_month) * 12 + month(discharge_month) - 1, null
    from stays
    union all
    select
        stay_id, 'fact', given.fact, case when given.number is null then 'category' else 'number' end, true,
        given.number, given.text
    from facts
    union all
    select early_codes.stay_id, 'diagnosis', 'Principal diagnosis', 'category', true, null, min(codes.code)
    from early_codes
    inner join codes on early_codes.code_id = codes.code_id
    where early_codes.domain = 'diagnosis' and early_codes.is_principal
    group by early_codes.stay_id
    union all
    select
        stay_id, 'total', 'Number of early ' || replace(domain, '_', ' ') || ' codes', 'count',
        domain = 'diagnosis', count(*), null
    from early_codes
    group by stay_id, domain
    union all
    select stay_id, 'feed', 'No ' || replace(domain, '_', ' ') || ' feed', 'count', domain = 'diagnosis', 1, null
    from missing_feeds
    where domain <> 'supply'
)

select * from details
where number is not null or text is not null
