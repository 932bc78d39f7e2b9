{# The input tables that hold timed facts. Each has its domain, its time and its labels. #}
{% macro event_tables() %}
    {{ return([
        ('medications', 'medication', 'ordered_at', ['status']),
        ('procedures', 'procedure', 'ordered_at', ['status', 'is_principal']),
        ('order_sets', 'order_set', 'ordered_at', ['status']),
        ('diagnoses', 'diagnosis', 'recorded_at', ['present_on_admission', 'is_principal']),
        ('measurements', 'measurement', 'measured_at', ['unit']),
    ]) }}
{% endmacro %}


{# The name of the input table that holds a domain. #}
{% macro table_of(domain) -%}
    case {{ domain }}
        {%- for table, name, _, _ in costvar.event_tables() %} when '{{ name }}' then '{{ table }}'{% endfor %} else 'costs'
    end
{%- endmacro %}


{# Hours from a stay's admission to an event. Offsets from UTC count only when both have one. #}
{% macro event_hours(event, stay) -%}
    (
        {{ costvar.hours_between(stay ~ '.admitted_at', event ~ '.occurred_at') }}
        - coalesce({{ event }}.utc_offset - {{ stay }}.utc_offset, 0) / 6e1
    )
{%- endmacro %}


{# The latest that an event can have been: for a date with no time, the end of its day. #}
{% macro event_ends(event, stay) -%}
    ({{ costvar.event_hours(event, stay) }} + case when {{ event }}.is_day then {{ costvar.last_hour_of_day() }} else 0 end)
{%- endmacro %}


{% macro last_hour_of_day() %}23.9999e0{% endmacro %}
