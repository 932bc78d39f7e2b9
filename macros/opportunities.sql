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
