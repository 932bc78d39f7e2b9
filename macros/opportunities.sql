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
