{# The number in a text whose decimal mark is 'point' or 'comma'; null if it is not written that way.
   It may have a currency, separators between thousands, a bound's < or >, or an accountant's brackets or CR. #}
{% macro number_in(text, mark) -%}
    {%- set decimal, thousands = ('\\.', ',') if mark == 'point' else (',', '.') -%}
    {%- set trimmings = '(?:[-−+()<>=≤≥$€£¥₹%\\s\u00a0\u202f]|USD|US|EUR|GBP|CAD|AUD|CHF|CR)*' -%}
    {%- set whole = '[1-9]\\d{0,2}(?:[' ~ thousands ~ "'’ \u00a0\u202f]\\d{3})+|[1-9]\\d?(?:,\\d\\d)+,\\d{3}|\\d+" -%}
    {%- set digits = '(?:(?:' ~ whole ~ ')(?:' ~ decimal ~ '\\d*)?|' ~ decimal ~ '\\d+)' -%}
    coalesce(
        {%- if mark == 'point' %}
        try_cast({{ text }} as double),
        {%- else %}
        case when {{ text }} not like '%.%' then try_cast(replace({{ text }}, ',', '.') as double) end,
        {%- endif %}
        case
            when {{ text }} is null then null
            when {{ costvar.regex_matches(text, '^' ~ trimmings ~ digits ~ trimmings ~ '$') }}
                then try_cast(replace({{ costvar.regex_replace(text, '[^\\d' ~ decimal ~ ']') }}, ',', '.') as double)
                    * case when {{ costvar.regex_matches(text, '[-−(]|CR') }} then -1 else 1 end
            when {{ costvar.regex_matches(text, '^\\s*([$€£]\\s*-|-\\s*[$€£]|(?i:false))\\s*$') }} then 0
            when lower(trim({{ text }})) = 'true' then 1
        end
    )
{%- endmacro %}


{# A column of any type as a double. Text that only the other mark can read is read by that one. #}
{% macro as_number(column, stored_as, mark) -%}
    {%- if stored_as == 'text' -%}
        {%- set marks = ['comma', 'point'] if mark == 'comma' else ['point', 'comma'] -%}
        {%- set text = 'cast(' ~ column ~ ' as string)' -%}
        coalesce({{ costvar.number_in(text, marks[0]) }}, {{ costvar.number_in(text, marks[1]) }})
    {%- elif stored_as in ('integer', 'double', 'decimal', 'boolean') -%}
        cast({{ column }} as double)
    {%- else -%}
        {#- Through text, a float's 0.1 stays 0.1. -#}
        try_cast(cast({{ column }} as string) as double)
    {%- endif -%}
{%- endmacro %}


{# One of the two numbers in a result such as 120/80; '' if it is not written so. A titre, 1/160, is not two numbers. #}
{% macro half_of(text, half) -%}
    {{ costvar.regex_group(text, '^ *(\\d{2,3}) ?/ ?(\\d{2,3}) *(?i:mm ?hg)? *$', half) }}
{%- endmacro %}
