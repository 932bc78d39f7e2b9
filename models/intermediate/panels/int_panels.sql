-- One row per panel, with its size.
with entities as (
    select
        panel_number,
        panel_id,
        count(*) as entities,
        cast(sum(cells) as bigint) as cells
    from {{ ref('int_panel_axes') }}
    where axis = 'entity_id'
    group by panel_number, panel_id
),

variables as (
    select
        panel_number,
        count(*) as variables,
        count(*) filter (where role = 'feature') as features
    from {{ ref('int_panel_variables') }}
    group by panel_number
),

periods as (
    select
        panel_number,
        max(period_number) + 1 as periods
    from {{ ref('int_panel_periods') }}
    group by panel_number
)

select
    entities.*,
    variables.variables,
    variables.features,
    periods.periods,
    -- A panel is searched in memory, so a very large one is searched on a sample of its entities.
    least(
        entities.entities, cast(floor({{ panel_limits().cells }} / (variables.variables * periods.periods)) as bigint)
    ) as entities_searched,
    entities_searched >= {{ panel_limits().entities }} and variables.features between 1 and variables.variables - 1
        as is_searched,
    entities.panel_id in (select stays.panel_id from {{ ref('int_panel_members') }} as stays) as is_hospitals_own
from entities
left join variables on entities.panel_number = variables.panel_number
left join periods on entities.panel_number = periods.panel_number
