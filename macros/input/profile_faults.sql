{# The profile's last two steps: how much of each column cannot be read in its style, and any fault that stops the build. #}
{% macro profile_faults() -%}
judged as (
    select
        *,
        neither + case when style = 'dmy' then usual_only when style = 'mdy' then other_only else 0 end as unreadable,
        -- By chance one time in 1,440 is midnight, or one in 24 if they are rounded. Many more are dates.
        coalesce(stored_as = 'date' or midnights > 0.1 * given, false) as midnight_is_day,
        'The column ' || column_name || ' of ' || label || ' has ' as it_has
    from styles
),

faults as (
    select
        *,
        case
            when not is_parsed then null
            when day_counts > 0.5 * given then 'counts of days or seconds, as SAS and R write, from a day that is not known.'
            when style is null and kind = 'time' and usual_only * other_only > 0
                then 'dates with the month first and others with the day first.'
            when style is null and ambiguous > 0 then {{ costvar.in_words('ambiguous') }} || case
                when kind = 'time' then ' dates such as 01/02/2024, and none that shows whether the day or the month is first.'
                else ' numbers such as 1,234 or 1.234, which could be thousands or decimals.'
            end
            when neither > {{ costvar.setting('max_excluded_share') }} * given
                then {{ costvar.in_words('neither') }} || ' values, out of ' || {{ costvar.in_words('given') }}
                || case when kind = 'time' then ', that are not dates.' else ', that are not numbers.' end
        end as fault,
        case
            when fault like '%first.' then 'Set the var date_order to mdy or dmy.'
            when fault like '%decimals.' then 'Set the var decimal_mark to point or comma.'
            when kind = 'time' then 'Write them as 2024-03-14 14:05.'
            else 'Write them as 1234.50.'
        end as remedy
    from judged
)
{%- endmacro %}
