{# Whether an id is spelled as what systems write for nobody: 0, -1, 99999, XXX, UNKNOWN, Not assigned, "Provider, Generic".
   Words count only whole, so Dr Nunke and TEST0042 are people. #}
{% macro is_spelled_as_nobody(id) -%}
    {%- set person = '(provider|physician|doctor|dr|md|surgeon|attending|patient|pt|staff|user|mrn|id|npi)' -%}
    {%- set nobody = [
        'unk(n|nown|own)?', 'un(assigned|specified|identified|defined|available|listed|mapped)', 'none', 'null', 'nil',
        'n\\W?a', 'no', 'tb[ad]', 'missing', 'blank', 'default', 'generic', 'dummy', 'placeholder', 'other', 'test',
        'pending', 'anonymous', 'redacted', 'system', 'interface', 'conversion', 'to.be.(assigned|determined)',
        'not?[\\W_]*(applicable|assigned|available|known|recorded|specified|listed|found|on.file|in.system|data|value|one)',
    ] | join('|') -%}
    {%- set words = '(' ~ person ~ '[\\W_]*)?(' ~ nobody ~ ')([\\W_]*(' ~ person ~ '|' ~ nobody ~ '))*' -%}
    {%- set pattern = '(?i)^([ -/:-@_]*(' ~ words ~ '|0[-0. ]*|9{4}[-9]*|x{2,})?[ -/:-@_]*|-(1|2|9+)(\\.0+)?)$' -%}
    {{ costvar.regex_matches(id, pattern) }}
{%- endmacro %}


{# A numbered id, however each year's file wrote it: 1,456, 001456 and 1456.0 are all 1456. #}
{% macro as_numeral(id) -%}
    {{ costvar.regex_replace("replace(" ~ costvar.clean_text(id) ~ ", ',', '')", '^0*(\\d+)(?:\\.0+)?$', '\\1') }}
{%- endmacro %}
