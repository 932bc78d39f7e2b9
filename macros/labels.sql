{# A mart's last line: each row says whether it is simulated and what its "cost" is. #}
{% macro labelled(table) -%}
select
    {{ table }}.*,
    provenance.is_simulated,
    provenance.cost_basis
from {{ table }}
cross join {{ ref('stg_provenance') }} as provenance
{%- endmacro %}


{# The same finding has the same id in every run. The leading letter keeps a spreadsheet from reading it as a number. #}
{% macro finding_id(letter, parts) -%}
    '{{ letter }}' || substr(md5(concat_ws(chr(31), {{ parts | join(', ') }})), 1, 15)
{%- endmacro %}
