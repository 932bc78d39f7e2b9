{# dbt drops a backup after every model, even when it made none. Each such query costs as much as a small model's own. #}
{% macro drop_relation_if_exists(relation) %}
    {% if relation is not none and load_cached_relation(relation) is not none %}
        {% do adapter.drop_relation(relation) %}
    {% endif %}
{% endmacro %}
