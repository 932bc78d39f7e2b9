-- One row per coded procedure, dated to the day, and per new order that is not for a medicine, a test or a bed.
{{ config(enabled=connector() == 'mimic') }}
with procedures as ({{ read_source('mimic', 'procedures_icd') }}),

titles as ({{ read_source('mimic', 'd_icd_procedures') }}),

orders as ({{ read_source('mimic', 'poe') }})

select
    procedures.hadm_id as encounter_id,
    trim(icd_code) || case when icd_version = '9' then ' (ICD-9)' else '' end as code,
    titles.long_title as description,
    procedures.chartdate as ordered_at,
    procedures.seq_num = '1' as is_principal
from procedures
left join titles using (icd_code, icd_version)
union all
select
    hadm_id as encounter_id,
    concat_ws(': ', order_type, order_subtype) as code,
    null as description,
    ordertime as ordered_at,
    false as is_principal
from orders
where transaction_type = 'New' and order_type not in ('Medications', 'Lab', 'ADT orders')
