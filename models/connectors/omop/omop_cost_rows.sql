-- One row per row of cost, with its visit and the amount that is this run's cost.
-- noqa: disable=AL03,LT09
{{ config(enabled=connector() == 'omop', materialized='table') }}
{% set amounts = {
    'total_cost': 'total cost', 'amount_allowed': 'allowed amount', 'total_paid': 'paid amount',
    'paid_by_payer': 'amount paid by payers', 'total_charge': 'charges',
} %}
{% set others = {'visit': 'visit_occurrence', 'visitdetail': 'visit_detail', 'observation': 'observation'} %}

with costs as (
    select
        *,
        row_number() over (order by cost_id, cost_domain_id, cost_event_id) as row_id,
        lower({{ regex_replace('cost_domain_id', '(?i)[ _](occurrence|exposure)$|[ _]') }}) as domain,
        {{ clean_id('cost_event_id') }} as event_id
    from ({{ read_source('omop', 'cost') }}) as costs
),

visits as (select * from {{ ref('omop_visits') }}),

events as (
    select
        records.domain,
        records.record_id,
        records.encounter_id,
        records.patient_id,
        records.occurred_at,
        codes.code,
        codes.description,
        case when records.domain <> 'measurement' then records.number end as quantity
    {{ omop_coded_records() }}
    where records.domain in (select distinct costs.domain from costs)
    {% for domain, table in others.items() %}
    union all
    select '{{ domain }}', {{ table }}_id, nullif(visit_occurrence_id, '0'), null, null, null, null, null
    from ({{ read_source('omop', table) }}) as {{ table }}
    {% endfor %}
),

-- An event with no visit belongs to the stay that its patient was in.
placed as (
    select
        costs.*,
        events.record_id is not null as has_event,
        coalesce({{ clean_id('events.encounter_id') }}, visits.visit_occurrence_id) as encounter_id,
        events.code,
        events.description,
        events.quantity
    from costs
    left join events on costs.domain = events.domain and costs.event_id = {{ clean_id('events.record_id') }}
    left join visits
        on
            case when events.encounter_id is null then events.patient_id end = visits.person_id and visits.is_stay
            and cast(events.occurred_at as date)
            between cast(visits.started_at as date) and cast(visits.ended_at as date)
    qualify row_number() over (
        partition by costs.row_id
        order by visits.started_at desc, visits.visit_occurrence_id asc, events.encounter_id asc, events.code asc
    ) = 1
),

-- One amount serves the whole run: the first that nearly as many stays have as have any.
-- With no rows for visits it may lack the bed, and its name says so.
coverage as (
    select
        {% for column in amounts %}
        count(distinct case when placed.{{ column }} <> 0 then visits.stay_id end) as {{ column }},
        max(placed.{{ column }} <> 0 and (visits.is_stay or not placed.has_event)) as has_{{ column }},
        max(placed.{{ column }} <> 0 and placed.domain like 'visit%') as {{ column }}_is_of_visits,
        {% endfor %}
        count(*) as row_count
    from placed
    left join visits on placed.encounter_id = visits.visit_occurrence_id and visits.is_stay
),

basis as (
    {% for column, label in amounts.items() %}
    {{ 'union all' if not loop.first }}
    select
        {{ loop.index }} as place,
        '{{ column }}' as amount_column,
        '{{ label }}' || case when {{ column }}_is_of_visits then '' else ' of recorded events' end as cost_basis
    from coverage
    where has_{{ column }} and {{ column }} >= 0.9 * greatest({{ amounts | join(', ') }})
    {% endfor %}
    order by place
    limit 1
)

select
    placed.cost_id,
    placed.domain,
    placed.event_id,
    placed.has_event,
    placed.encounter_id,
    placed.code,
    placed.description,
    placed.quantity,
    {% for name in ['currency_concept_id', 'payer_plan_period_id', 'drg_concept_id', 'drg_source_value'] %}
    nullif({{ clean_id('placed.' ~ name) }}, '0') as {{ name }},
    {% endfor %}
    nullif(lpad({{ clean_id('placed.revenue_code_source_value') }}, 4, '0'), '0000') as revenue_code,
    {% for name, suffix in {'amount': '', 'is_unreadable': '_unreadable'}.items() %}
    case basis.amount_column
        {% for column in amounts %}
        when '{{ column }}' then placed.{{ column }}{{ suffix }}
        {% endfor %}
    end as {{ name }},
    {% endfor %}
    basis.amount_column,
    basis.cost_basis
from placed
left join basis on true
