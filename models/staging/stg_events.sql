-- One row per order, diagnosis or measurement, typed and cleaned. A view: int_event_tallies scans it once.
-- An order's value is its quantity.
{{ config(materialized='view') }}

{% for table, domain, time, labels in event_tables() %}
{{ 'union all' if not loop.first }}
select
    '{{ domain }}' as domain,
    {% if table in coded_tables() %}
    coalesce(encounters.id, case when not accounts.has_several_stays then accounts.encounter_id end) as encounter_id,
    -- Of an account's several stays, only the time can say which is meant.
    case
        when accounts.has_several_stays then coalesce(patients.id, accounts.only_patient_id)
        when accounts.encounter_id is null then patients.id
    end as patient_id,
    {% else %}
    encounters.id as encounter_id,
    patients.id as patient_id,
    {% endif %}
    codes.code_id,
    input.{{ time }} as occurred_at,
    input.{{ time }}_is_day as is_day,
    input.{{ time }}_offset as utc_offset,
    {% if domain == 'measurement' %}
    -- A row of nines is a laboratory's way to say that the result is not a number.
    case
        when abs(input.value) < 1e12 and abs(input.value) not in (999999, 9999999, 99999999, 999999999)
            then {{ as_decimal('input.value', 6) }}
    end as value,
    {% elif time == 'ordered_at' %}
    case when abs(input.quantity) < 1e9 then {{ as_decimal('input.quantity', 6) }} end as value,
    {% else %}
    cast(null as decimal(18, 6)) as value,
    {% endif %}
    {{ 'input.ordered_by' if time == 'ordered_at' else 'cast(null as string)' }} as ordered_by,
    coalesce(codes.status = 'cancelled', false) as is_cancelled,
    coalesce(codes.principal = 'yes', false) as is_principal,
    case codes.on_admission when 'yes' then true when 'no' then false end as is_present_on_admission
from {{ ref('input_' ~ table) }} as input
left join {{ ref('stg_codes') }} as codes
    on
        codes.domain = '{{ domain }}'
        and coalesce(input.code, '') = codes.spelled_code
        {% for label in labels %}
        and coalesce(input.{{ label }}, '') = codes.spelled_{{ label }}
        {% endfor %}
left join {{ ref('stg_ids') }} as encounters
    on
        encounters.table_name = '{{ table }}' and encounters.column_name = 'encounter_id'
        and coalesce(input.encounter_id, '') = encounters.spelled
left join {{ ref('stg_ids') }} as patients
    on
        patients.table_name = '{{ table }}' and patients.column_name = 'patient_id'
        and case when encounters.is_blank then input.patient_id end = patients.spelled
{{ join_accounts(table, 'encounters') if table in coded_tables() }}
{% endfor %}
