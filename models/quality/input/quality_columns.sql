-- What was found about files, and about the values in their columns.
-- Each branch of the union is one check, written as a row.
-- noqa: disable=AL03,LT09,LT14

with profile as (select * from {{ ref('input_profile') }}),

times as (
    select
        *,
        max(in_utc > 0 and not midnight_is_day) over () as has_utc
    from profile
    where kind = 'time' and table_name <> 'costs' and {{ setting_sql('time_zone') }} is null
),

-- An offset may be the exporting server's, and an unnamed clock may be UTC. A mere date is in doubt only beside UTC.
clocks as (
    select
        min(case when with_offset > 0 and not midnight_is_day then column_name || ' of ' || label || case
            when in_utc > 0 then ' is in UTC' else ' has offsets from UTC'
        end end) as named_clock,
        min(case
            when given > with_offset + unreadable + case when has_utc then 0 else midnights end
                then column_name || ' of ' || label
        end) as local_column
    from times
),

-- Flags are judged in quality_limits, and an unknown DRG status cannot hide a final one.
words as (
    {% for column, meant, read_as in [
        ('patient_class', 'class_group', 'inpatient'),
        ('admission_type', 'admission_group', 'unplanned'),
        ('discharge_disposition', 'disposition_group', 'other'),
    ] %}
    select
        'encounters' as table_name, '{{ column }}' as column_name, '{{ read_as }}' as read_as,
        count(case when {{ meant }} is null then 1 end) as row_count, count(*) as given
    from {{ ref('stg_encounters') }}
    where {{ column }} is not null
    union all
    {% endfor %}
    {% for column, meant, read_as in [
        ('status', 'status', 'given'),
        ('present_on_admission', 'on_admission', 'unknown'),
        ('is_principal', 'principal', 'no'),
    ] %}
    select
        {{ table_of('domain') }}, '{{ column }}', '{{ read_as }}',
        sum(case when {{ meant }} is null then row_count else 0 end),
        {{ 'sum(row_count)' if column == 'status' else 'null' }}
    from {{ ref('stg_codes') }}
    where {{ column }}_word is not null
    group by domain
    union all
    {% endfor %}
    select 'drgs', 'drg_status', 'final, if no other is', coalesce(sum(row_count), 0), null
    from {{ ref('stg_drgs') }}
    where has_unknown_status
),

found as (
    select check_name, table_name, column_name, row_count, null, detail, action, null
    from profile where check_name is not null
    union all
    select
        'unreadable_values', table_name, column_name, unreadable, null,
        'Values in ' || label || ' are not ' || case when kind = 'time' then 'dates' else 'numbers' end
        || ', and were read as blank.',
        action, null
    from profile where unreadable > 0 and is_parsed
    union all
    select
        'dates_without_times', table_name, column_name, midnights, null,
        'Values in ' || label || ' are dates with no time. They are counted in calendar days: '
        || 'a day is in the window only if all of it is.',
        'Export the time of day, if it is known.', null
    from profile where midnight_is_day and midnights > 0 and table_name <> 'costs'
    union all
    select
        'mixed_time_zones', null, null, null, null,
        'The column ' || named_clock || ', but ' || local_column || ' does not say what clock it is on.',
        'Set the var time_zone to the zone of that clock, such as America/New_York or UTC.', 3
    from clocks where named_clock is not null and local_column is not null
    union all
    select
        'no_drg_system', 'drgs', 'drg_system', null, null,
        'The table drgs has no drg_system, and a code means one thing in MS-DRG and another in APR-DRG.',
        'Add the column, or name the system in the var default_drg_system, such as MS-DRG.', 3
    from {{ ref('stg_drgs') }} having count(*) > 0 and count(drg_system) = 0
    union all
    select
        'unknown_words', table_name, column_name, row_count, null,
        'Values are not words that costvar knows, and were read as ' || read_as || '.',
        'If that is wrong, give their meanings in the var input_terms.', null
    from words
    union all
    select
        'words_mostly_unknown', table_name, column_name, row_count, null,
        'The column ' || column_name || ' of ' || table_name || ' has ' || {{ in_words('row_count') }}
        || ' values, out of ' || {{ in_words('given') }} || ', that costvar does not know.',
        'Give their meanings in the var input_terms, as in {' || column_name || ': {"1": ' || read_as || '}}.', 3
    from words where row_count > {{ setting('max_excluded_share') }} * given
)

{{ as_checks('found') }}
