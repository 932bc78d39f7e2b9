-- One row per encounter. A repeated row counts once; rows that differ make the encounter conflicting.
with input as (select * from {{ ref('input_encounters') }}),

totals as (
    select spelled from {{ ref('stg_ids') }}
    where table_name = 'encounters' and is_total
),

cleaned as (
    select
        {% for name in ['encounter', 'patient', 'account', 'facility', 'provider', 'operating_provider'] %}
        {{ clean_id(name ~ '_id') }} as {{ name }}_id,
        {% endfor %}
        admitted_at,
        admitted_at_is_day,
        admitted_at_offset as utc_offset,
        -- All of an encounter's times are on the clock of its admission.
        {% for time in ['arrived_at', 'discharged_at'] %}
        {{ add_seconds(time, '60 * coalesce(admitted_at_offset - ' ~ time ~ '_offset, 0)') }} as {{ time }},
        {% endfor %}
        discharged_at_is_day,
        admitted_at_unreadable or discharged_at_unreadable as has_unreadable_date,
        case when length_of_stay >= 0 and length_of_stay < 1e5 then length_of_stay end as length_of_stay,
        case when age between 0 and 125 then age end as age,
        sex,
        race,
        ethnicity,
        payer,
        admission_type,
        admission_source,
        discharge_disposition,
        service_line,
        facts,
        patient_class
    from input
    where encounter_id not in (select totals.spelled from totals)
),

versions as (
    select
        *,
        count(*) as copies
    from cleaned
    where encounter_id is not null
    group by all
),

-- Few of these words are distinct, so each combination is looked up once.
meanings as (
    select
        *,
        {{ meaning('patient_class', 'patient_class') }} as class_group,
        {{ meaning('admission_type', 'admission_type') }} as admission_group,
        {{ meaning('discharge_disposition', 'discharge_disposition') }} as disposition_group
    from (select distinct
        patient_class,
        admission_type,
        discharge_disposition
    from versions) as words
)

select
    versions.*,
    meanings.class_group,
    meanings.admission_group,
    meanings.disposition_group,
    count(*) over (partition by versions.encounter_id) > 1 as is_conflicting
from versions
inner join meanings
    on
        versions.patient_class is not distinct from meanings.patient_class
        and versions.admission_type is not distinct from meanings.admission_type
        and versions.discharge_disposition is not distinct from meanings.discharge_disposition
qualify row_number() over (
    partition by versions.encounter_id
    order by
        versions.admitted_at nulls last, versions.discharged_at nulls last, versions.patient_id nulls last,
        versions.account_id nulls last, meanings.class_group nulls last
) = 1
