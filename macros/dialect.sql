{# Where DuckDB and Spark differ. Everything else is SQL that both run. #}

{# Users' text as a SQL string. #}
{% macro text_literal(text) %}{{ return(adapter.dispatch('text_literal', 'costvar')(text)) }}{% endmacro %}
{% macro default__text_literal(text) %}'{{ text | replace("'", "''") }}'{% endmacro %}
{% macro spark__text_literal(text) %}'{{ text | replace('\\', '\\\\') | replace("'", "\\'") | replace('$', '\\u0024') }}'{% endmacro %}

{# The first 48 bits of a text's MD5: the same number on any engine, in any run. #}
{% macro hash_number(text) %}{{ return(adapter.dispatch('hash_number', 'costvar')(text)) }}{% endmacro %}
{% macro default__hash_number(text) %}cast('0x' || substr(md5({{ text }}), 1, 12) as bigint){% endmacro %}
{% macro spark__hash_number(text) %}cast(conv(substr(md5({{ text }}), 1, 12), 16, 10) as bigint){% endmacro %}

{% macro hours_between(earlier, later) %}{{ return(adapter.dispatch('hours_between', 'costvar')(earlier, later)) }}{% endmacro %}
{% macro default__hours_between(earlier, later) %}((epoch_us({{ later }}) - epoch_us({{ earlier }})) / 36e8){% endmacro %}
{% macro spark__hours_between(earlier, later) %}((unix_micros({{ later }}) - unix_micros({{ earlier }})) / 36e8){% endmacro %}

{# In a select list, once: a row for each element of an array. #}
{% macro each_element(array) %}{{ return(adapter.dispatch('each_element', 'costvar')(array)) }}{% endmacro %}
{% macro default__each_element(array) %}unnest({{ array }}){% endmacro %}
{% macro spark__each_element(array) %}explode({{ array }}){% endmacro %}

{% macro regex_like(text, pattern) %}{{ return(adapter.dispatch('regex_like', 'costvar')(text, pattern)) }}{% endmacro %}
{% macro default__regex_like(text, pattern) %}regexp_matches({{ text }}, {{ pattern }}){% endmacro %}
{% macro spark__regex_like(text, pattern) %}regexp_like({{ text }}, {{ pattern }}){% endmacro %}

{# The same, for a pattern that is a Jinja string and not SQL. #}
{% macro regex_matches(text, pattern) %}{{ costvar.regex_like(text, costvar.text_literal(pattern)) }}{% endmacro %}

{# Replaces every match. The pattern and the replacement are Jinja strings; \1 is the first group. #}
{% macro regex_replace(text, pattern, replacement='') %}{{ return(adapter.dispatch('regex_replace', 'costvar')(text, costvar.text_literal(pattern), replacement)) }}{% endmacro %}
{% macro default__regex_replace(text, pattern, replacement) %}regexp_replace({{ text }}, {{ pattern }}, {{ costvar.text_literal(replacement) }}, 'g'){% endmacro %}
{% macro spark__regex_replace(text, pattern, replacement) %}regexp_replace({{ text }}, {{ pattern }}, {{ costvar.text_literal(replacement | replace('\\', '$')) }}){% endmacro %}

{# A float as a decimal. Spark would round the digits that it prints, and so break a tie otherwise than DuckDB. #}
{% macro as_decimal(number, scale) %}{{ return(adapter.dispatch('as_decimal', 'costvar')(number, scale)) }}{% endmacro %}
{% macro default__as_decimal(number, scale) %}cast({{ number }} as decimal(18, {{ scale }})){% endmacro %}
{% macro spark__as_decimal(number, scale) %}cast(round(({{ number }}) * 1e{{ scale }}) / 1e{{ scale }} as decimal(18, {{ scale }})){% endmacro %}
