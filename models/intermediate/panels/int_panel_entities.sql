-- One row per panel and entity that is searched, numbered from 0. An entity with no group is a group of its own.
with numbered as (
    select
        panel_number,
        label as entity_id,
        detail as group_id,
        cast(row_number() over (partition by panel_number order by {{ hash_number('label') }}, label) - 1 as int)
            as entity_number
    from {{ ref('int_panel_axes') }}
    where axis = 'entity_id' and label is not null
)

select
    numbered.panel_number,
    numbered.entity_id,
    numbered.entity_number,
    case
        when numbered.group_id is null then numbered.entity_number
        else min(numbered.entity_number) over (partition by numbered.panel_number, numbered.group_id)
    end as group_number
from numbered
inner join {{ ref('int_panels') }} as panels on numbered.panel_number = panels.panel_number
where numbered.entity_number < panels.entities_searched
