{# Where DuckDB and Spark differ in reading the input. #}

{% macro parquet_files(part) %}{{ return(adapter.dispatch('parquet_files', 'costvar')(part)) }}{% endmacro %}
{% macro default__parquet_files(part) -%}
    read_parquet([
        {%- for path in fromjson(part.duckdb_paths) %}{{ costvar.text_literal(path) }}{{ ', ' if not loop.last }}{% endfor -%}
    ], hive_partitioning = false, union_by_name = true)
{%- endmacro %}
{% macro spark__parquet_files(part) %}parquet.{{ costvar.quoted_name(part.spark_path) }}{% endmacro %}

{# A number for the file that a row of parquet_files came from. #}
{% macro file_index() %}{{ return(adapter.dispatch('file_index', 'costvar')()) }}{% endmacro %}
{% macro default__file_index() %}cast(source.file_index as bigint){% endmacro %}
{% macro spark__file_index() %}crc32(input_file_name()){% endmacro %}

{# A user's name for a column, whatever it holds. #}
{% macro quoted_name(name) %}{{ return(adapter.dispatch('quoted_name', 'costvar')(name)) }}{% endmacro %}
{% macro default__quoted_name(name) %}"{{ name | replace('"', '""') }}"{% endmacro %}
{% macro spark__quoted_name(name) %}`{{ name | replace('`', '``') }}`{% endmacro %}

{# A list of structs, from (fact, number, text) triples of SQL. #}
{% macro fact_list(facts) %}{{ return(adapter.dispatch('fact_list', 'costvar')(facts)) }}{% endmacro %}
{% macro default__fact_list(facts) -%}
    [{% for fact in facts %}{{ "{'fact': %s::text, 'number': %s::double, 'text': %s::text}" % fact }}{{ ', ' if not loop.last }}{% endfor %}]
{%- endmacro %}
{% macro spark__fact_list(facts) -%}
    array({% for fact in facts %}{{ 'struct(string(%s) as fact, double(%s) as number, string(%s) as text)' % fact }}{{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}

{# The time that ISO text shows, without its offset; null if it shows none. #}
{% macro wall_clock(text) %}{{ return(adapter.dispatch('wall_clock', 'costvar')(text)) }}{% endmacro %}
{% macro default__wall_clock(text) %}try_cast({{ text }} as timestamp){% endmacro %}
{% macro spark__wall_clock(text) %}cast(try_cast({{ text }} as timestamp_ntz) as timestamp){% endmacro %}

{% macro utc_clock(instant) %}{{ return(adapter.dispatch('utc_clock', 'costvar')(instant)) }}{% endmacro %}
{% macro default__utc_clock(instant) %}make_timestamp(epoch_us({{ instant }})){% endmacro %}
{% macro spark__utc_clock(instant) %}{{ instant }}{% endmacro %}

{% macro local_clock(utc, zone) %}{{ return(adapter.dispatch('local_clock', 'costvar')(utc, costvar.text_literal(zone))) }}{% endmacro %}
{% macro default__local_clock(utc, zone) %}timezone({{ zone }}, timezone('UTC', {{ utc }})){% endmacro %}
{% macro spark__local_clock(utc, zone) %}from_utc_timestamp({{ utc }}, {{ zone }}){% endmacro %}

{% macro add_seconds(time, seconds) %}{{ return(adapter.dispatch('add_seconds', 'costvar')(time, 'cast(round(' ~ seconds ~ ') as bigint)')) }}{% endmacro %}
{% macro default__add_seconds(time, seconds) %}({{ time }} + to_microseconds({{ seconds }} * 1000000)){% endmacro %}
{% macro spark__add_seconds(time, seconds) %}timestampadd(second, {{ seconds }}, {{ time }}){% endmacro %}

{% macro midnight_before(time) %}cast(cast({{ time }} as date) as timestamp){% endmacro %}

{% macro days_between(earlier, later) -%}
    ({{ costvar.hours_between(costvar.midnight_before(earlier), costvar.midnight_before(later)) }} / 24)
{%- endmacro %}

{# One group of the first match; '' if there is none. The pattern is a Jinja string. #}
{% macro regex_group(text, pattern, group=1) %}regexp_extract({{ text }}, {{ costvar.text_literal(pattern) }}, {{ group }}){% endmacro %}

{# A count in a sentence. #}
{% macro in_words(number) %}{{ return(adapter.dispatch('in_words', 'costvar')('cast(round(' ~ number ~ ') as bigint)')) }}{% endmacro %}
{% macro default__in_words(number) %}format('{:,}', {{ number }}){% endmacro %}
{% macro spark__in_words(number) %}format_number({{ number }}, 0){% endmacro %}
