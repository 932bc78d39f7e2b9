-- One row per stay. Its first bill says how it began, and its last how it ended.
{{ config(enabled=connector() == 'tuva', materialized='table') }}

with bills as (select * from {{ ref('tuva_stay_bills') }}),

members as (
    select
        *,
        {{ clean_id('person_id') }} as member
    from ({{ read_source('tuva', 'eligibility') }}) as eligibility
),

people as (
    select
        member,
        min(birth_date) as birth_date,
        min(nullif(gender, 'unknown')) as sex,
        min(race) as race
    from members
    group by member
),

payers as (
    select
        bills.encounter_id,
        min(members.payer) as payer
    from bills
    inner join members
        on
            bills.person_id = members.member
            and bills.admitted_on >= members.enrollment_start_date
            and coalesce(bills.admitted_on <= members.enrollment_end_date, true)
    group by bills.encounter_id
),

attendings as (
    select
        stay_id,
        min(attending_provider_id) as provider_id
    from {{ ref('tuva_visits') }}
    group by stay_id
)

select
    opening.encounter_id,
    opening.person_id as patient_id,
    opening.stay_admitted_on as admitted_at,
    coalesce(closing.discharge_date, closing.ends_on) as discharged_at,
    year(opening.admitted_on) - year(people.birth_date) - case
        when substr(cast(opening.admitted_on as string), 6, 5) < substr(cast(people.birth_date as string), 6, 5) then 1
        else 0
    end as age,
    people.sex,
    people.race,
    coalesce(opening.payer, payers.payer) as payer,
    -- 9 and 00 say that it is not known.
    nullif(opening.admit_type_code, '9') as admission_type,
    nullif(opening.admit_source_code, '9') as admission_source,
    case
        when closing.is_interim then '30'
        when closing.discharge_disposition_code not in ('0', '00') then closing.discharge_disposition_code
    end as discharge_disposition,
    nullif(opening.facility, '') as facility_id,
    -- The two kinds of id are never mixed, which would make one provider two.
    case
        when count(closing.rendering_npi) over () > 0 then coalesce(closing.rendering_npi, opening.rendering_npi)
        else attendings.provider_id
    end as provider_id
from bills as opening
inner join bills as closing on opening.encounter_id = closing.encounter_id and closing.is_last
left join people on opening.person_id = people.member
left join payers on opening.encounter_id = payers.encounter_id
left join attendings on opening.encounter_id = attendings.stay_id
where opening.is_first
