{# Adds a column to the two select lists of read_table: `parsed` from the source, then `checked` from that.
   `found` is the column's row in the profile, if the source has it. `suffix` is SQL that goes after a label. #}
{% macro read_column(name, kind, found, parsed, checked, suffix='') %}
    {% set source = 'source.' ~ costvar.quoted_name(found.source_column) if found else none %}
    {% set text = costvar.as_text(source, found.stored_as) if found else 'cast(null as string)' %}

    {% if kind in ('id', 'label', 'text') %}
        {% do parsed.append(text ~ suffix ~ ' as ' ~ name) %}
        {% do checked.append(costvar.clean_text(name) ~ ' as ' ~ name if found and kind == 'text' else name) %}
    {% elif kind == 'month' %}
        {% do parsed.append('trim(' ~ text ~ ') as ' ~ name) %}
        {% do checked.append('cast(' ~ (costvar.month_in(name) if found else 'null') ~ ' as date) as ' ~ name) %}
    {% else %}
        {% if kind == 'time' %}
            {% do costvar.read_time(name, found, source, text, parsed, checked) %}
        {% else %}
            {% set number = costvar.as_number(source, found.stored_as, found.style) if found else 'cast(null as double)' %}
            {% if found and found.pairs %}
                {% set half = 'case when halves.half = 1 then ' ~ costvar.half_of(text, 1) ~ ' else ' ~ costvar.half_of(text, 2) ~ ' end' %}
                {% set number = 'coalesce(try_cast(' ~ half ~ ' as double), ' ~ number ~ ')' %}
            {% endif %}
            {% do parsed.append(number ~ ' as ' ~ name) %}
            {#- NaN and infinity are no numbers, and decimal(18, 4) ends at 1e14. -#}
            {% if kind == 'money' %}
                {% do checked.append('case when abs(' ~ name ~ ') < 1e13 then ' ~ costvar.as_decimal(name, 4) ~ ' end as ' ~ name) %}
            {% else %}
                {% do checked.append('case when abs(' ~ name ~ ') < 1e30 then ' ~ name ~ ' end as ' ~ name) %}
            {% endif %}
        {% endif %}
        {% do parsed.append((text if found and found.unreadable else 'cast(null as string)') ~ ' as ' ~ name ~ '_text') %}
        {% set clean = costvar.clean_money if kind == 'money' else costvar.clean_text %}
        {% set is_unreadable = name ~ ' is null and ' ~ clean(name ~ '_text') ~ ' is not null' %}
        {% set is_unreadable = is_unreadable if found and found.unreadable else 'false' %}
        {% if kind == 'money' %}
            {% set is_unreadable = is_unreadable ~ ' or coalesce(abs(' ~ name ~ ') >= 1e13 and not isnan(' ~ name ~ '), false)' %}
        {% endif %}
        {% do checked.append(is_unreadable ~ ' as ' ~ name ~ '_unreadable') %}
    {% endif %}
{% endmacro %}


{# A time is what its clock showed, with its offset from UTC in minutes beside it if that is known.
   With the var time_zone, times that have an offset are moved to that zone's clock. #}
{% macro read_time(name, found, source, text, parsed, checked) %}
    {% set zone = costvar.setting('time_zone') %}
    {% set offset, is_written_as_day = 'cast(null as int)', 'false' %}
    {% if not found %}
        {% set clock = 'cast(null as timestamp)' %}
    {% elif found.stored_as in ('timestamp', 'date') %}
        {% set clock = 'cast(' ~ source ~ ' as timestamp)' %}
    {% elif found.stored_as == 'instant' %}
        {% set utc = costvar.utc_clock(source) %}
        {% set clock = costvar.local_clock(utc, found.time_zone) if costvar.is_local_zone(found.time_zone) else utc %}
        {% set offset = 'cast(round(' ~ costvar.hours_between(utc, clock) ~ ' * 60) as int)' %}
    {% else %}
        {% set clock = costvar.time_in(text, found.style or 'mdy') %}
        {% set offset = costvar.offset_in('trim(' ~ text ~ ')') if found.with_offset else offset %}
        {% set is_written_as_day = 'length(' ~ text ~ ') between 6 and 11' if found.midnights else 'false' %}
    {% endif %}
    {% do parsed.extend([clock ~ ' as ' ~ name, offset ~ ' as ' ~ name ~ '_offset', is_written_as_day ~ ' as ' ~ name ~ '_is_short']) %}

    {% set is_day = 'false' %}
    {% if found and found.midnights %}
        {% set is_day = 'coalesce(' ~ name ~ ' = ' ~ costvar.midnight_before(name) ~ ('' if found.midnight_is_day else ' and ' ~ name ~ '_is_short') ~ ', false)' %}
    {% endif %}
    {% set moved = name %}
    {% if zone and found and found.with_offset %}
        {% set utc = costvar.add_seconds(name, '-60 * ' ~ name ~ '_offset') %}
        {% set moved = 'coalesce(case when not ' ~ is_day ~ ' then ' ~ costvar.local_clock(utc, zone) ~ ' end, ' ~ name ~ ')' %}
    {% endif %}
    {#- Databases write 1900-01-01 or 9999-12-31 for a date that is not known yet. -#}
    {% do checked.extend([
        'case when ' ~ name ~ " between timestamp '1901-01-01' and timestamp '2900-01-01' then " ~ moved ~ ' end as ' ~ name,
        is_day ~ ' as ' ~ name ~ '_is_day',
        ('cast(null as int) as ' if zone else '') ~ name ~ '_offset',
    ]) %}
{% endmacro %}
