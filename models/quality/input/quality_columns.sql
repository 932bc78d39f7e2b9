-- What was found about files, and about the values in their columns.
-- Each branch of the union is one check, written as a row.
-- noqa: disable=AL03,LT09,LT14

with profile as (select * from {{ ref('input_profile') }}),

clocks as (
    select max(with_offset < given) as has_local_admissions, max(with_offset > 0) as has_zoned_admissions
    from profile
    where column_name = 'admitted_at'
),

unknown_words as (
    {% for column, meant, read_as in [
        ('patient_class', 'class_group', 'inpatient'),
        ('admission_type', 'admission_group', 'unplanned'),
        ('discharge_disposition', 'disposition_group', 'other'),
    ] %}
    select 'encounters' as table_name, '{{ column }}' as column_name, '{{ read_as }}' as read_as, count(*) as row_count
    from {{ ref('stg_encounters') }}
    where {{ column }} is not null and {{ meant }} is null
    union all
    {% endfor %}
    {% for column, meant, read_as in [
        ('status', 'status', 'given'),
        ('present_on_admission', 'on_admission', 'unknown'),
        ('is_principal', 'principal', 'no'),
    ] %}
    select {{ table_of('domain') }}, '{{ column }}', '{{ read_as }}', sum(row_count)
    from {{ ref('stg_codes') }}
    where {{ column }}_word is not null and {{ meant }} is null
    group by domain
    union all
    {% endfor %}
    select 'drgs', 'drg_status', 'final, if no other is', coalesce(sum(row_count), 0)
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
        'mixed_time_zones', profile.table_name, profile.column_name, profile.given, null,
        'Either ' || profile.label || ' or admitted_at gives offsets from UTC, and the other does not. '
        || 'Their clocks were compared as written.',
        'If either is not in local time, set the var time_zone.', null
    from profile cross join clocks
    where
        {{ setting_sql('time_zone') }} is null and profile.kind = 'time' and profile.table_name <> 'costs'
        and (
            profile.with_offset > 0 and clocks.has_local_admissions
            or profile.with_offset = 0 and clocks.has_zoned_admissions
        )
    union all
    select
        'unknown_words', table_name, column_name, row_count, null,
        'Values are not words that costvar knows, and were read as ' || read_as || '.',
        'If that is wrong, give their meanings in the var input_terms.', null
    from unknown_words
)

{{ as_checks('found') }}
