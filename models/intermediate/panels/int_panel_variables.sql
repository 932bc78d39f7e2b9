-- One row per panel and variable, numbered from 0 with the features first.
select
    axes.panel_number,
    axes.label as variable,
    axes.detail as role,
    coalesce(exposures.description, axes.label) as description,
    cast(row_number() over (partition by axes.panel_number order by axes.detail nulls last, axes.label) - 1 as int)
        as variable_number
from {{ ref('int_panel_axes') }} as axes
left join {{ ref('int_panel_exposures') }} as exposures
    on axes.panel_id = exposures.panel_id and axes.label = exposures.variable
where axes.axis = 'variable' and axes.label is not null
