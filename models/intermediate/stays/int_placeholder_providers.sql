-- One row per provider id that stands for nobody, by its spelling or because no doctor could have its caseload.
-- Being busy is never enough: the id must also lack a specialty where the others have one.
with stays as (
    select
        encounters.provider_id,
        encounters.operating_provider_id,
        min(drgs.drg_system || ' ' || drgs.drg_code) as drg
    from {{ ref('stg_encounters') }} as encounters
    left join {{ ref('int_final_drgs') }} as drgs on encounters.encounter_id = drgs.stay_key and drgs.reason is null
    group by encounters.encounter_id, encounters.provider_id, encounters.operating_provider_id
),

cells as (
    {% for column in ['provider_id', 'operating_provider_id'] %}
    {{ 'union all' if not loop.first }}
    select
        '{{ column }}' as column_name,
        {{ column }} as id,
        drg,
        count(*) as stays
    from stays
    group by {{ column }}, drg
    {% endfor %}
),

named as (
    select
        *,
        sum(stays) over (partition by column_name, drg) as drg_stays,
        sum(stays) over (partition by column_name) as named_stays
    from cells
    where not {{ is_spelled_as_nobody('id') }} and drg is not null
),

caseloads as (
    select
        column_name,
        id,
        sum(stays) as stays,
        count(*) as drgs,
        sum(stays) * 1e0 / max(named_stays) as share,
        max(named_stays) as named_stays,
        -- How many times likelier two of its stays are to share a DRG than by chance: 1 for stays taken at random.
        {{ exact_sum('stays * (stays - 1e0) / nullif(drg_stays - 1, 0)') }} * (max(named_stays) - 1)
        / nullif(sum(case when drg_stays > 1 then stays end) * (sum(stays) - 1), 0) as focus,
        row_number() over (partition by column_name order by sum(stays) desc, id asc) as place
    from named
    group by column_name, id
),

-- The two busiest may both be placeholders, so each is held against the busiest of the rest.
peers as (
    select
        column_name,
        max(stays) as stays,
        max(drgs) as drgs,
        percentile_cont(0.5) within group (order by focus) as focus
    from caseloads
    where place between 3 and 12
    group by column_name
    having count(*) >= 5
),

hospital as (select count(drg) as stays from stays)

select id as provider_id
from cells
where {{ is_spelled_as_nobody('id') }}
union distinct
select own.id
from caseloads as own
inner join peers on own.column_name = peers.column_name
left join caseloads as attending on own.id = attending.id and attending.column_name = 'provider_id'
cross join hospital
where
    own.stays >= greatest(100, 2 * peers.stays) and peers.focus > 1.5 and (
        -- It takes an even share of every specialty's patients.
        own.focus - 1 < least(0.25, (peers.focus - 1) / 5) * (1 - own.share)
        -- Or it fills the blanks of a column of surgeons: on stays of every kind, and never as their attending.
        or own.column_name = 'operating_provider_id' and attending.id is null
        and own.named_stays > 0.95 * hospital.stays and own.share > 0.25 and own.drgs >= greatest(10, 2 * peers.drgs)
    )
