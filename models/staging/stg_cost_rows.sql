-- One row per row of costs, with its ids as encounters spells them, its bill, and how much it looks like a total.
-- A bill is the lines that name their stay in the same way. If there are only charges, direct_cost is the charge,
-- until int_estimated_costs applies its ratio.
{{ config(materialized='view') }}
{% set patient = 'case when coalesce(encounters.is_blank, true) then input.patient_id end' %}
{% set words = "lower(concat_ws('|', line_id, cost_category, item_code, description, remarks))" %}
{% set name = "lower(coalesce(cost_category, description, item_code, ''))" %}
{% set whose = 'grand|sub|encounter|account|patient|stay|visit|case' %}
{% set whole_name = '^\\W*((' ~ whose ~ ')\\W?)?totals?( direct)?( costs?)?\\W*$' %}
{% set part_of_name = '(^|[^a-z])(sub)?totals?(( direct)? costs?)?\\W*(\\||$)|(^|\\|)\\W*(sub\\W?)?totals?( for |:)' %}

with input as (
    select
        {% for name in [
            'encounter_id', 'account_id', 'patient_id', 'variable_cost', 'admit_date', 'discharge_date', 'service_date',
            'line_id', 'cost_category', 'item_code', 'description', 'quantity', 'item_group', 'remarks', 'file_number',
        ] %}
        costs.{{ name }},
        {% endfor %}
        case when provenance.has_charges then costs.charge else costs.direct_cost end as direct_cost,
        case when provenance.has_charges then costs.charge_unreadable else costs.direct_cost_unreadable end
            as direct_cost_unreadable,
        coalesce(costs.charge <> 0, false) as is_charged
    from {{ ref('input_costs') }} as costs
    cross join {{ ref('stg_provenance') }} as provenance
),

ids as (
    select * from {{ ref('stg_ids') }}
    where table_name = 'costs'
)

select
    input.*,
    encounters.id as encounter,
    accounts.id as account,
    patients.id as patient,
    coalesce(encounters.is_blank, true) and coalesce(accounts.is_blank, true) and coalesce(patients.is_blank, true)
        as has_no_id,
    coalesce(encounters.is_total or accounts.is_total or patients.is_total, false) as id_says_total,
    case when {{ name }} like '%total%' then {{ regex_matches(name, whole_name) }} else false end as is_called_total,
    -- "Pharmacy total" is one and "Bilirubin total" is not: only their amounts can tell.
    case when {{ words }} like '%total%' then {{ regex_matches(words, part_of_name) }} else false end as may_be_total,
    concat_ws(
        chr(31),
        coalesce(encounters.id, input.encounter_id, ''),
        coalesce(accounts.id, input.account_id, ''),
        coalesce(patients.id, ''),
        coalesce(cast(input.admit_date as string), ''),
        coalesce(cast(input.discharge_date as string), '')
    ) as bill
from input
{% for alias, column in [('encounters', 'encounter_id'), ('accounts', 'account_id'), ('patients', 'patient_id')] %}
left join ids as {{ alias }}
    on
        {{ alias }}.column_name = '{{ column }}'
        and {{ alias }}.spelled = {{ patient if alias == 'patients' else 'input.' ~ column }}
{% endfor %}
