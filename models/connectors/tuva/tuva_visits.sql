-- One row per clinical encounter that is part of a stay: an inpatient one of its patient, nearest to its dates.
{{ config(enabled=connector() == 'tuva', materialized='table') }}

with visits as ({{ read_source('tuva', 'encounter') }}),

stays as (
    select * from {{ ref('tuva_stay_bills') }}
    where is_last
)

select
    visits.encounter_id as visit_id,
    coalesce(visits.data_source, '') as visit_source,
    visits.attending_provider_id,
    stays.encounter_id as stay_id
from visits
inner join stays
    on
        {{ clean_id('visits.person_id') }} = stays.person_id
        and cast(visits.encounter_start_date as date) <= stays.ends_on
        and cast(coalesce(visits.encounter_end_date, visits.encounter_start_date) as date) >= stays.stay_admitted_on
where lower(visits.encounter_type) like '%acute inpatient%' or lower(visits.encounter_type) = 'inpatient'
qualify row_number() over (
    partition by visits.encounter_id, coalesce(visits.data_source, '')
    order by
        abs({{ days_between('visits.encounter_start_date', 'stays.stay_admitted_on') }}), stays.encounter_id,
        visits.attending_provider_id nulls last
) = 1
