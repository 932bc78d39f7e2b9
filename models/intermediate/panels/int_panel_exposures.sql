-- One row per hospital panel and exposure that it uses: those whose use differs most between its entities, within
-- DRG families. The choice never looks at an outcome, so it cannot favour a false finding.
with stays as (select * from {{ ref('int_panel_members') }}),

codes as (
    select * from {{ ref('int_codes') }}
    where domain not in ('diagnosis', 'measurement')
),

uses as (
    select
        stay_id,
        code_id
    from {{ ref('int_stay_codes') }}
    where is_exposure and domain <> 'diagnosis'
),

caseloads as (
    select
        panel_id,
        drg_family,
        entity_id,
        count(*) as stays
    from stays
    group by all
),

families as (
    select
        panel_id,
        drg_family,
        sum(stays) as stays,
        count(*) as entities
    from caseloads
    group by all
),

entity_uses as (
    select
        stays.panel_id,
        stays.drg_family,
        stays.entity_id,
        uses.code_id,
        count(*) as users
    from stays
    inner join uses on stays.stay_id = uses.stay_id
    group by all
),

family_uses as (
    select
        entity_uses.panel_id,
        entity_uses.drg_family,
        entity_uses.code_id,
        sum(entity_uses.users) * 1e0 as users,
        sum({{ as_decimal('entity_uses.users * 1e0 * entity_uses.users / caseloads.stays', 4) }}) as squares
    from entity_uses
    inner join caseloads using (panel_id, drg_family, entity_id)
    group by all
),

-- The sum of squares between entities, less what chance would give.
variation as (
    select
        family_uses.panel_id,
        family_uses.code_id,
        sum(cast(
            family_uses.squares - family_uses.users * family_uses.users / families.stays
            - (families.entities - 1) * family_uses.users * (1 - family_uses.users / families.stays)
            / greatest(families.stays - 1, 1) as decimal(18, 4)
        )) as excess
    from family_uses
    inner join families using (panel_id, drg_family)
    group by all
),

chosen as (
    select
        variation.panel_id,
        codes.*
    from variation
    inner join codes on variation.code_id = codes.code_id
    where variation.excess > 0.01
    qualify row_number() over (
        partition by variation.panel_id order by variation.excess desc, codes.code_id asc
    ) <= {{ panel_limits().exposures }}
)

select
    panel_id,
    code_id,
    domain,
    case
        when
            count(*) over (partition by panel_id, code) > 1
            or code in (
                {% for outcome in panel_outcomes() %}
                '{{ outcome }}'{{ ',' if not loop.last }}
                {% endfor %}
            )
            then concat(code, ' (', domain, ')')
        else code
    end as variable,
    description
from chosen
