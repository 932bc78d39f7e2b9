{# A column of any type as text. A whole number has no decimals, however it was stored. #}
{% macro as_text(column, stored_as) -%}
    {%- if stored_as in ('double', 'float') -%}
        case
            when isnan({{ column }}) then null
            when {{ column }} = floor({{ column }}) and abs({{ column }}) < 9e15 then cast(cast({{ column }} as bigint) as string)
            else cast({{ column }} as string)
        end
    {%- elif stored_as == 'decimal' -%}
        case
            when {{ column }} = floor({{ column }}) then cast(floor({{ column }}) as string)
            else trim(trailing '0' from cast({{ column }} as string))
        end
    {%- else -%}
        cast({{ column }} as string)
    {%- endif -%}
{%- endmacro %}


{# Text without its padding; null for the words that exports write for nothing, SAS's .A to .Z among them. #}
{% macro clean_text(text) -%}
    case
        when {{ text }} like '._' and substr({{ text }}, 2) between 'A' and '_' then null
        when upper(trim({{ text }})) not in ('', 'NULL', '(NULL)', 'NA', '<NA>', 'N/A', '#N/A', 'NAN', 'NAT', '-', '.', chr(0), {{ costvar.text_literal('\\N') }})
            then trim({{ text }})
    end
{%- endmacro %}


{# The same for an amount, where a spreadsheet's #N/A is a failed lookup: the line has a cost, and it is not known. #}
{% macro clean_money(text) -%}
    case when trim({{ text }}) = '#N/A' then '#N/A' else {{ costvar.clean_text(text) }} end
{%- endmacro %}


{# The same for a code or a name, where NA is sodium. #}
{% macro clean_label(text) -%}
    case when upper(trim({{ text }})) not in ('', 'NULL', '(NULL)', '#N/A', '#REF!', '#VALUE!', chr(0), {{ costvar.text_literal('\\N') }}) then trim({{ text }}) end
{%- endmacro %}


{# An id without what a spreadsheet adds: 123.0, ="00123", '00123. #}
{% macro clean_id(text) -%}
    case
        when {{ text }} like '%0' and {{ text }} like '%_._%' or {{ text }} like '%,0%' or substr({{ text }}, 1, 1) in ('=', chr(39))
            then {{ costvar.regex_replace('trim(' ~ text ~ ')', '^(?:(\\d+)(?:\\.0+|,00?)|="(.*)"|\'(\\d+))$', '\\1\\2\\3') }}
        when {{ text }} not in ('None', '#REF!', '#VALUE!') then {{ costvar.clean_text(text) }}
    end
{%- endmacro %}


{# What two spellings of one clean id share: 00123 and 123, ab12 and AB12. #}
{% macro id_key(id) -%}
    case when {{ id }} like '0%' then {{ costvar.regex_replace('upper(' ~ id ~ ')', '^0+(\\d+)$', '\\1') }} else upper({{ id }}) end
{%- endmacro %}


{# What a hospital's word means, by the var input_terms and then the seed input_terms; null if neither knows. #}
{% macro meaning(kind, text) -%}
    {%- set own = (costvar.setting('input_terms') or {}).get(kind) -%}
    coalesce(
        {%- for word, means in (own.items() if own is mapping else []) %}
        case when lower({{ text }}) = {{ costvar.text_literal(word | string | lower) }} then {{ costvar.text_literal(means | string | lower) }} end,
        {%- endfor %}
        (
            select min_by(terms.meaning, terms.priority) from {{ ref('input_terms') }} as terms
            where terms.kind = '{{ kind }}' and {{ costvar.regex_like(text, "'(?i)' || terms.pattern") }}
        )
    )
{%- endmacro %}
