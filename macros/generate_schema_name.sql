{# Dashboards read `marts`. dbt dispatches to this only in the root project, so a host's own rule stands. #}
{% macro default__generate_schema_name(custom_schema_name, node) -%}
    {%- if custom_schema_name and target.profile_name == 'costvar' -%}
        {{ custom_schema_name }}
    {%- else -%}
        {{ dbt.default__generate_schema_name(custom_schema_name, node) }}
    {%- endif -%}
{%- endmacro %}
