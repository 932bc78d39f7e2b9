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


{# Hospitals code these by billing account, so account_id may stand in for encounter_id. #}
{% macro coded_tables() %}{{ return(['drgs', 'diagnoses', 'procedures']) }}{% endmacro %}


{# Joins each row of `input` that has an account and no encounter_id to `accounts`: the account's main encounter. #}
{% macro join_accounts(table, encounter_ids) -%}
left join {{ ref('stg_ids') }} as account_ids
    on
        account_ids.table_name = '{{ table }}' and account_ids.column_name = 'account_id'
        and case when {{ encounter_ids }}.is_blank then input.account_id end = account_ids.spelled
left join {{ ref('stg_account_encounters') }} as accounts on account_ids.id = accounts.account_id and accounts.is_main
{%- endmacro %}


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
