-- One row per encounter and way that a DRG is written for it, with its system, code and severity told apart.
{% set labelled_code = '^(?:MS|APR|CMS)?[-_ ]?(?:DRG)?[-_ ]?(\\d[-./ \\d]*?)(?:[-: ]+[A-Z].{2,})?$' %}

with input as (
    select
        encounter_id,
        account_id,
        coalesce(drg_system, {{ setting_sql('default_drg_system') }}) as drg_system,
        drg_code,
        drg_name,
        drg_status,
        drg_family
    from {{ ref('input_drgs') }}
),

ids as (
    select * from {{ ref('stg_ids') }}
    where table_name = 'drgs' and column_name = 'encounter_id'
),

systems as (
    select
        drg_system as spelled_system,
        drg_code as spelled_code,
        drg_status,
        coalesce(
            upper({{ meaning('drg_system', 'drg_system') }}),
            min(drg_system) over (partition by {{ regex_replace('upper(drg_system)', '[-_. ]') }})
        ) as drg_system,
        {{ meaning('drg_status', 'drg_status') }} as status_group,
        {{ regex_replace(regex_replace('upper(drg_code)', labelled_code, '\\1'), '^(\\d+)\\.0+$', '\\1') }} as digits
    from (select distinct
        drg_system,
        drg_code,
        drg_status
    from input) as spellings
),

-- APR-DRG severity follows a dash, or is a fourth digit. With zeros stripped, only the whole column shows that.
separated as (
    select
        *,
        case
            when drg_system <> 'APR-DRG' then digits
            when
                {{ regex_matches('digits', '^[1-9]\\d\\d[0-4]$') }}
                or max({{ regex_matches('digits', '^[1-9]\\d{3}$') }}) over (partition by drg_system)
                and min({{ regex_matches('digits', '^(\\d+[1-4]|95[56]0)$') }}) over (partition by drg_system)
                then {{ regex_replace('digits', '^(\\d+)(\\d)$', '\\1-\\2') }}
            else {{ regex_replace('digits', '^(\\d+) ?[-./ ] ?([0-4])$', '\\1-\\2') }}
        end as code
    from systems
),

chosen as (
    select upper(coalesce({{ meaning('drg_system', 'name') }}, name)) as chosen_system
    from (select {{ setting_sql('primary_drg_system') }} as name) as setting
),

codes as (
    select
        *,
        {% set pattern = '^0*(\\d{1,3})(?:-([0-4]))?$' %}
        case
            when {{ regex_matches('code', pattern) }} and (drg_system = 'APR-DRG' or code not like '%-%')
                then lpad({{ regex_group('code', pattern) }}, 3, '0')
            when drg_system not in ('MS-DRG', 'APR-DRG') then upper(spelled_code)
        end as drg_code,
        case when drg_system = 'APR-DRG' then nullif(try_cast({{ regex_group('code', pattern, 2) }} as int), 0) end
            as severity
    from separated
)

select
    coalesce(ids.id, case when not accounts.has_several_stays then accounts.encounter_id end) as encounter_id,
    codes.drg_system,
    coalesce(upper(codes.drg_system) = chosen.chosen_system, false) as is_chosen_system,
    codes.drg_code,
    codes.severity,
    codes.status_group,
    input.drg_status is not null and codes.status_group is null as has_unknown_status,
    input.drg_code is not null and codes.drg_code is null as is_unreadable,
    min(input.drg_name) as drg_name,
    min({{ clean_id('input.drg_family') }}) as drg_family,
    count(*) as row_count
from input
inner join codes
    on
        input.drg_system is not distinct from codes.spelled_system
        and input.drg_code is not distinct from codes.spelled_code
        and input.drg_status is not distinct from codes.drg_status
cross join chosen
left join ids on coalesce(input.encounter_id, '') = ids.spelled
{{ join_accounts('drgs', 'ids') }}
where not coalesce(ids.is_total or account_ids.is_total, false)
group by all
