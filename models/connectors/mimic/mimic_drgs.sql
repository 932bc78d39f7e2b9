-- One row per admission and DRG. HCFA is MS-DRG, which staging knows.
{{ config(enabled=connector() == 'mimic') }}
select
    hadm_id as encounter_id,
    drg_type as drg_system,
    concat_ws('-', drg_code, case when drg_type = 'APR' then drg_severity end) as drg_code,
    description as drg_name
from ({{ read_source('mimic', 'drgcodes') }}) as drgcodes
