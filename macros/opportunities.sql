{# The half of an opportunity's finding_id that names the exposure. int_drg_families has the other half. #}
{% macro exposure_key(codes) -%}
    substr({{ costvar.finding_id('-', [codes ~ '.domain', codes ~ '.code']) }}, 1, 12)
{%- endmacro %}


{# A table of stays as one row for each stay and level, with the stay's facility, service or provider. #}
{% macro by_entity(stays) -%}
    {%- for level, column in {'facility': 'facility_id', 'service': 'service_line', 'provider': 'provider_id'}.items() %}
    select
        *,
        '{{ level }}' as level,
        {{ column }} as entity_id
    from {{ stays }}
    where {{ column }} is not null
    {{ 'union all' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# Joined to rows of DRG families, this gives each a second time, to be summed over all families. #}
{% macro and_all_families() %}(values (false), (true)) as spans (is_all_families){% endmacro %}


{# The feed without which it is not known whether a stay had an item. #}
{% macro feed_of(item) %}case when {{ item }}.is_billed then 'supply' else {{ item }}.domain end{% endmacro %}


{# Joins a row of int_findings to its row of item_findings. An item's other codes have none. #}
{% macro is_judgement_of(finding, judged) -%}
    {{ finding }}.drg_family = {{ judged }}.drg_family and {{ finding }}.item_id = {{ judged }}.item_id
    and {{ finding }}.is_price = coalesce({{ judged }}.lever = 'price', false)
    and {{ finding }}.finding_id = {{ finding }}.item_finding_id and not {{ judged }}.is_owner
{%- endmacro %}


{# A sum's 95% margin, from errors that are apart and errors that all share. #}
{% macro money_margin(variance, shared) %}(1.96 * sqrt({{ variance }} + power({{ shared }}, 2))){% endmacro %}


{# A query: each name that a verdict may call an item by, and whether it means the item's price. #}
{% macro item_names() -%}
    {%- for name in ['exposure_key', 'own_practice_id', 'practice_id', 'price_key', 'price_practice_id'] %}
    select {{ name }} as name, item_id, {{ name.startswith('price') | lower }} as is_price from {{ ref('int_items') }}
    {{ 'union distinct' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# The part of a verdict's id that is such a name. A finding's id starts with its family's. #}
{% macro named_item(id) %}substr({{ id }}, case when {{ id }} like 'P%' then 1 else 11 end){% endmacro %}


{# How an outcome stands after an initiative's start. It is looked at every month, so it must be three standard errors
   from the baseline, and a twentieth of it. #}
{% macro outcome_change(outcome) -%}
    case
        when {{ outcome }}_after is null then 'not known'
        when abs({{ outcome }}_after - {{ outcome }}_before) <= greatest(3 * {{ outcome }}_error, {{ outcome }}_before / 20)
            then 'no clear difference'
        when {{ outcome }}_after > {{ outcome }}_before then 'higher'
        else 'lower'
    end
{%- endmacro %}
