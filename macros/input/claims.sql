{# A UB-04 revenue code's department, by the range that its four digits are in. #}
{% macro revenue_category(code) -%}
    case
        {%- for first, last, name in [
            (10, 16, 'Room and board'), (17, 17, 'Nursery'), (19, 19, 'Subacute care'), (20, 20, 'Intensive care'),
            (21, 21, 'Coronary care'), (25, 26, 'Pharmacy'), (63, 63, 'Pharmacy'), (27, 27, 'Supplies and implants'),
            (62, 62, 'Supplies and implants'), (30, 31, 'Laboratory'), (32, 32, 'Imaging'), (34, 35, 'Imaging'),
            (40, 40, 'Imaging'), (61, 61, 'Imaging'), (33, 33, 'Cancer therapy'), (36, 36, 'Operating room'),
            (37, 37, 'Anaesthesia'), (38, 39, 'Blood'), (41, 41, 'Respiratory therapy'), (42, 44, 'Rehabilitation therapy'),
            (45, 45, 'Emergency room'), (48, 48, 'Cardiology'), (73, 73, 'Cardiology'), (71, 71, 'Recovery room'),
            (72, 72, 'Labour and delivery'), (76, 76, 'Treatment or observation room'), (80, 80, 'Dialysis'),
            (96, 98, 'Professional fees'),
        ] %}
        when {{ code }} between '0{{ first }}0' and '0{{ last }}9' then '{{ name }}'
        {%- endfor %}
        when {{ code }} is not null then 'Other services'
    end
{%- endmacro %}


{# The name of the bill that a row of Tuva's medical_claim is on. #}
{% macro tuva_bill() -%}
    concat_ws(':', data_source, coalesce(claim_id, person_id || ' ' || cast(claim_start_date as string)), {{ costvar.tuva_bill_type() }})
{%- endmacro %}

{% macro tuva_bill_type() %}upper(trim(leading '0' from {{ costvar.clean_id('bill_type_code') }})){% endmacro %}


{# Joins a row of one of Tuva's clinical tables to `visits`: the stay that its encounter is part of. #}
{% macro join_tuva_visits(table) -%}
from ({{ costvar.read_source('tuva', table) }}) as input
left join {{ ref('tuva_visits') }} as visits
    on input.encounter_id = visits.visit_id and coalesce(input.data_source, '') = visits.visit_source
{%- endmacro %}
