-- One row per usable stay and DRG system in which it has a final DRG.
with drgs as (
    select
        stays.stay_id,
        final_drgs.*
    from {{ ref('int_final_drgs') }} as final_drgs
    inner join {{ ref('int_usable_stays') }} as stays on final_drgs.stay_key = stays.encounter_id
    where final_drgs.reason is null
),

families as (select * from {{ ref('drg_families') }}),

-- A DRG has one name and one family: those that most of its stays are given.
{% for column in ['drg_name', 'drg_family'] %}
usual_{{ column }} as (
    select
        drg_system,
        drg_code,
        {{ column }}
    from (
        select
            drg_system,
            drg_code,
            {{ column }},
            count(*) as stays
        from drgs
        where {{ column }} is not null
        group by all
    ) as counts
    qualify row_number() over (partition by drg_system, drg_code order by stays desc, {{ column }} asc) = 1
),
{% endfor %}

systems as (
    select
        drg_system,
        max(is_chosen_system) as is_chosen_system,
        count(*) >= 0.9 * max(count(*)) over () as covers_most
    from drgs
    group by drg_system
),

-- Finding ids rest on the primary system, so a few missing DRGs must not change it.
primary_system as (
    select drg_system
    from systems
    order by is_chosen_system desc, covers_most desc, drg_system = 'APR-DRG' desc, drg_system asc
    limit 1
)

select
    drgs.stay_id,
    drgs.drg_system,
    drgs.drg_code,
    usual_drg_name.drg_name,
    drgs.severity,
    coalesce(
        {{ regex_replace(regex_replace('usual_drg_family.drg_family', '^(\\d)$', '0\\1'), '^(\\d\\d)$', '0\\1') }},
        families.drg_family,
        drgs.drg_code
    ) as drg_family,
    drgs.drg_system = primary_system.drg_system as is_primary_system
from drgs
{% for table in ['usual_drg_name', 'usual_drg_family', 'families'] %}
left join {{ table }} on drgs.drg_system = {{ table }}.drg_system and drgs.drg_code = {{ table }}.drg_code
{% endfor %}
cross join primary_system
