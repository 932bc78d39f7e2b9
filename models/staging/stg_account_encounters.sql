-- One row per encounter that has a billing account. Those of one patient are one episode if no more than three days
-- lie between them, as in Medicare's payment window. What is coded by account goes to its main encounter.
{% set one_patient = 'partition by account_id, patient_id, is_conflicting' %}

with billed as (
    select
        encounter_id,
        account_id,
        patient_id,
        is_conflicting,
        admitted_at,
        discharged_at,
        class_group,
        coalesce(class_group = 'outpatient', false) as is_outpatient,
        coalesce(disposition_group = 'still_in', false) as is_interim,
        max(coalesce(discharged_at, admitted_at)) over (
            {{ one_patient }}
            order by admitted_at nulls first, encounter_id
            rows between unbounded preceding and 1 preceding
        ) as earlier_ended_at
    from {{ ref('stg_encounters') }}
    where account_id is not null
),

episodes as (
    select
        *,
        count(case when {{ hours_between('earlier_ended_at', 'admitted_at') }} > 72 then 1 end) over (
            {{ one_patient }} order by admitted_at nulls first, encounter_id
        ) as episode
    from billed
),

stays as (
    select
        *,
        case when not is_outpatient then concat_ws(chr(31), patient_id, cast(episode as string)) end as stay_name
    from episodes
)

select
    encounter_id,
    account_id,
    patient_id,
    is_conflicting,
    admitted_at,
    is_outpatient,
    is_interim,
    episode,
    -- The first inpatient encounter; with no class to go by, the longest; of mere visits, the last.
    row_number() over (
        partition by account_id
        order by
            is_outpatient asc,
            class_group is null asc,
            case
                when is_outpatient then {{ hours_between("timestamp '1900-01-01'", 'admitted_at') }}
                when class_group is null then {{ hours_between('admitted_at', 'discharged_at') }}
            end desc nulls last,
            admitted_at asc nulls last,
            encounter_id asc
    ) = 1 as is_main,
    coalesce(min(stay_name) over (partition by account_id) < max(stay_name) over (partition by account_id), false)
        as has_several_stays,
    case
        when min(patient_id) over (partition by account_id) = max(patient_id) over (partition by account_id)
            then min(patient_id) over (partition by account_id)
    end as only_patient_id
from stays
