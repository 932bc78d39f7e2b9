-- One row per stay and DRG on its bills. Tuva once had a column for each system.
{{ config(enabled=connector() == 'tuva') }}
{% set systems = {'drg_code': 'drg_code_type', 'ms_drg_code': "'MS-DRG'", 'apr_drg_code': "'APR-DRG'"} %}

{% for column, system in systems.items() %}
{{ 'union all' if not loop.first }}
select
    encounter_id,
    {{ system }} as drg_system,
    {{ column }} as drg_code,
    case when is_interim or frequency = '5' or bill_amount < 0 then 'working' else 'final' end as drg_status
from {{ ref('tuva_stay_bills') }}
where not is_second_payer and {{ column }} not in ('0', '000')
{% endfor %}
