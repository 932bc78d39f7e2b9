-- One row per cell, as four numbers: this is all that crosses into Python.
with panels as (select * from {{ ref('int_panels') }}),

entities as (
    select
        entities.*,
        panels.panel_id,
        panels.variables
    from {{ ref('int_panel_entities') }} as entities
    inner join panels on entities.panel_number = panels.panel_number
),

-- Given inner joins, DuckDB first multiplies the three small tables together, which takes gigabytes.
numbered as (
    select
        entities.panel_number,
        cast(periods.period_number * entities.variables + variables.variable_number as int) as series_number,
        entities.entity_number,
        cells.value
    from {{ ref('int_panel_values') }} as cells
    left join entities on cells.panel_id = entities.panel_id and cells.entity_id = entities.entity_id
    left join {{ ref('int_panel_variables') }} as variables
        on entities.panel_number = variables.panel_number and cells.variable = variables.variable
    left join {{ ref('int_panel_periods') }} as periods
        on entities.panel_number = periods.panel_number and cells.period = periods.period
)

select * from numbered
where coalesce(series_number, -1) >= 0
