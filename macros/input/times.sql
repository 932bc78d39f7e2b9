{# The time in a text, as its clock shows it; null if it cannot be read. `order` is 'mdy' or 'dmy'. #}
{% macro time_in(padded, order) -%}
    {%- set text = 'trim(' ~ padded ~ ')' -%}
    {%- set numbers = '^(\\d\\d?)[-/.] ?(\\d\\d?)[-/.] ?' -%}
    {%- set month_day = '\\1-\\2' if order == 'mdy' else '\\2-\\1' -%}
    {%- set rewrites = [
        (numbers ~ '(\\d{4})', '\\3-' ~ month_day ~ ' '),
        (numbers ~ '(\\d\\d)($|\\D)', '20\\3-' ~ month_day ~ ' \\4'),
        ('^(\\d{4})[-/.](\\d\\d?)[-/.](\\d\\d?)', '\\1-\\2-\\3 '),
        ('^([12]\\d{3})(\\d\\d)(\\d\\d)[T ]?(\\d\\d)(\\d\\d)(\\d\\d)', '\\1-\\2-\\3 \\4:\\5:\\6'),
        ('^([12]\\d{3}|9999)(\\d\\d)(\\d\\d)(?:\\.0+$)?', '\\1-\\2-\\3 '),
    ] -%}
    {%- set date_first -%}
        case
            {%- for pattern, iso in rewrites %}
            when {{ costvar.regex_matches(text, pattern) }} then {{ costvar.regex_replace(text, pattern, iso) }}
            {%- endfor %}
            else {{ costvar.named_month_first(text) }}
        end
    {%- endset -%}
    {%- set iso = costvar.regex_replace(date_first, '^(\\S+) (?:[ Tt:,]|at)*(\\d\\d?)[:.h]?(\\d\\d)(:\\d\\d)?.*$', '\\1 \\2:\\3\\4') -%}
    case
        when {{ padded }} like '____-__-__ __:__:__' then {{ costvar.wall_clock(padded) }}
        when {{ costvar.regex_matches(padded, '^\\d{4}-\\d\\d-\\d\\d([ T]\\d\\d:\\d\\d(:\\d\\d(\\.\\d+)?(Z|[-+]\\d\\d:\\d\\d)?)?)?$') }}
            then {{ costvar.wall_clock(padded) }}
        when {{ padded }} is null then null
        -- A spreadsheet's count of days. One under 30,000 is not from 1981 or before: SAS or R has counted it.
        when {{ costvar.regex_matches(text, '^[3-7]\\d{4}([.,]\\d+)?$') }}
            then {{ costvar.add_seconds("timestamp '1899-12-30'", "cast(replace(" ~ text ~ ", ',', '.') as double) * 86400") }}
        else {{ costvar.add_seconds(costvar.wall_clock('trim(' ~ iso ~ ')'), costvar.twelve_hour_shift(text)) }}
    end
{%- endmacro %}


{# 14-Mar-21, 14MAR2021 or Sunday, March 14, 2021, as an ISO date and then the rest of the text. #}
{% macro named_month_first(text) -%}
    {%- set names = 'jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec' -%}
    {%- set day, month, gap = '(\\d\\d?)(?:st|nd|rd|th)?', '(?:' ~ names ~ ')[a-z]*', '[-/., ]' -%}
    {%- set pattern = '^(?:[a-z]{3,9},? )??(?:' ~ day ~ gap ~ '*' ~ month ~ gap ~ '*|' ~ month ~ gap ~ '+' ~ day ~ gap ~ '+)(\\d{4}|\\d\\d)(\\D.*|)$' -%}
    {%- set lower = 'lower(' ~ text ~ ')' -%}
    {%- set year = costvar.regex_group(lower, pattern, 3) -%}
    case when {{ costvar.regex_matches(lower, pattern) }} then
        right('20' || {{ year }}, 4) || '-'
        || cast(cast((instr('{{ names }}', {{ costvar.regex_group(lower, '(' ~ names ~ ')') }}) + 3) / 4 as int) as string)
        || '-' || {{ costvar.regex_replace(lower, pattern, '\\1\\2 \\4') }}
    end
{%- endmacro %}


{% macro twelve_hour_shift(text) -%}
    case
        when substr({{ text }}, -1) between '0' and '9' and length({{ text }}) <= 19 then 0
        when {{ costvar.regex_matches(text, '(?i)[ T](0?[1-9]|1[01])[:.]\\d\\d[\\d:.]*[ \u00a0\u202f]?p\\.? ?m') }} then 43200
        when {{ costvar.regex_matches(text, '(?i)[ T]12[:.]\\d\\d[\\d:.]*[ \u00a0\u202f]?a\\.? ?m') }} then -43200
        else 0
    end
{%- endmacro %}


{# Minutes ahead of UTC, if the text ends by saying so. #}
{% macro offset_in(text) -%}
    case
        when {{ text }} not like '%:%' then null
        when {{ text }} like '%Z' or {{ text }} like '%UTC' or {{ text }} like '%GMT' then 0
        {%- for length in (6, 5, 3) %}
        when substr({{ text }}, -{{ length }}, 1) in ('+', '-')
            then try_cast(substr({{ text }}, -{{ length }}, 1) || '1' as int) * (
                try_cast(substr({{ text }}, -{{ length - 1 }}, 2) as int) * 60
                {%- if length > 3 %} + try_cast(substr({{ text }}, -2) as int){% endif -%}
            )
        {%- endfor %}
    end
{%- endmacro %}


{# The first day of the month in a text: 2021-03, 202103, 3/2021, Mar-21 or any date. #}
{% macro month_in(text) -%}
    {%- set dated = costvar.regex_replace(costvar.regex_replace(costvar.regex_replace(
        text, '^([12]\\d{3})[-/. M]*(\\d\\d?)$', '\\1-\\2-1'), '^(\\d\\d?)[-/.](\\d{4})$', '\\2-\\1-1'), '^([A-Za-z]+[-. ]+\\d+)$', '1 \\1') -%}
    {%- set day_first = costvar.time_in(dated, 'dmy') -%}
    date_trunc('month', coalesce(case when day({{ day_first }}) = 1 then {{ day_first }} end, {{ costvar.time_in(dated, 'mdy') }}, {{ day_first }}))
{%- endmacro %}


{# Whether the zone that a Parquet column names is a place's, such as America/Chicago. #}
{% macro is_local_zone(zone) %}{{ return('/' in (zone or '') and not zone.startswith('Etc/')) }}{% endmacro %}
