{# The catalog of input columns, with the style of each one that holds numbers or times.
   Its distinct values are read both ways (point and comma; month first and day first), and those
   that only one way can read decide. Nothing is guessed when that could change a value. #}
{% macro profile_input(catalog) -%}
{%- set entries = costvar.catalog_rows(catalog) %}
{%- set epoch = "timestamp '1970-01-01'" %}
with catalog as (select * from {{ catalog }}),

samples as (
    select 0 as entry, '' as kind, cast(null as string) as value, cast(0 as bigint) as row_count
    {%- for part in entries if part.relation or part.spark_path %}
    {%- for column in entries if (column.table_name, column.part) == (part.table_name, part.part) %}
    {{ costvar.sample_values(column, costvar.part_source(part)) }}
    {%- endfor %}
    {%- endfor %}
),

given as (
    select
        entry, kind, row_count,
        case when kind = 'money' then {{ costvar.clean_money('value') }} else {{ costvar.clean_text('value') }} end as value
    from samples
    -- These words do not make a column of numbers a category.
    where kind <> 'fact' or lower(trim(value)) not in ('unknown', 'unk', 'missing', 'none', 'not recorded', '?')
),

readings as (
    select
        *,
        {%- for name, order, mark in [('usual', 'mdy', 'point'), ('other', 'dmy', 'comma')] %}
        case
            when kind = 'time' then {{ costvar.hours_between(epoch, costvar.time_in('value', order)) }}
            else {{ costvar.number_in('value', mark) }}
        end as {{ name }},
        {%- endfor %}
        kind = 'result' and {{ costvar.half_of('value', 1) }} <> '' as is_pair
    from given
),

counts as (
    select
        entry,
        {%- for name, condition in [
            ('given', 'true'),
            ('usual_only', 'usual is not null and other is null'),
            ('other_only', 'usual is null and other is not null'),
            ('ambiguous', 'usual <> other'),
            ('ambiguous_commas', "usual <> other and value like '%,%' and value not like '%$%'"),
            ('ambiguous_points', "usual <> other and kind = 'money' and value like '%.%' and value not like '%$%'"),
            ('pairs', 'is_pair'),
            ('day_counts', "kind = 'time' and " ~ costvar.regex_matches('value', '^([12]\\d{4}|1\\d{9})([.,]\\d+)?$')),
            ('neither', "usual is null and other is null and not is_pair and (kind <> 'result' or " ~ costvar.regex_matches('value', '\\d') ~ ')'),
            ('midnights', "kind = 'time' and coalesce(usual, other) % 24 = 0"),
            ('with_offset', "kind = 'time' and " ~ costvar.offset_in('value') ~ ' is not null'),
            ('in_utc', "kind = 'time' and coalesce(usual, other) % 24 <> 0 and " ~ costvar.offset_in('value') ~ ' = 0'),
        ] %}
        cast(sum(case when value is not null and {{ condition }} then row_count else 0 end) as bigint) as {{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
    from readings
    group by entry
),

evidence as (
    select
        *,
        -- A file that does not show its style borrows it from the same column in the table's like files.
        {%- for name in ('usual', 'other') %}
        case
            when usual_only + other_only > 0 then {{ name }}_only
            else sum({{ name }}_only) over (partition by table_name, column_name, separator)
        end as for_{{ name }},
        {%- endfor %}
        case
            when kind = 'fact' then coalesce(
                sum(neither) over (partition by table_name, column_name)
                < 0.1 * sum(given) over (partition by table_name, column_name), false
            )
            -- Beside a direct_cost, charges are not used, so nothing in them is a fault.
            else coalesce(column_name, '') <> 'charge'
            or coalesce(sum(case when column_name = 'direct_cost' then given end) over (partition by table_name), 0) = 0
        end as is_parsed
    from catalog
    left join counts using (entry)
),

styles as (
    select
        *,
        case
            when for_usual > 50 * for_other then case when kind = 'time' then 'mdy' else 'point' end
            when for_other > 50 * for_usual then case when kind = 'time' then 'dmy' else 'comma' end
            when kind = 'time' then {{ costvar.setting_sql('date_order') }}
            else coalesce(
                {{ costvar.setting_sql('decimal_mark') }},
                -- A result may well be 1.020, but an amount of 12.500 is as likely to be thousands.
                case
                    when for_other > 0 or ambiguous_points > 0 then null
                    when separator = ',' or ambiguous_commas = 0 and coalesce(separator, '') <> ';' then 'point'
                end
            )
        end as style
    from evidence
),

{{ costvar.profile_faults() }}

select
    entry, table_name, part, column_name, kind, label, row_count, source_column, stored_as, time_zone, relation,
    duckdb_paths, spark_path, files, is_simulated,
    style, given, unreadable, midnights, midnight_is_day, with_offset, in_utc, pairs, is_parsed, check_name,
    coalesce(detail, it_has || fault) as detail,
    coalesce(action, remedy) as action,
    case when fault is not null then entry end as stop_order
from faults
{%- endmacro %}
