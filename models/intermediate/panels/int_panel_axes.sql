-- One row per panel and entity, variable or period as it is spelled, from one scan of what may be 60 million rows.
-- The linter's DuckDB grammar has no grouping sets.
-- sqlfluff:dialect:sparksql
with spellings as (
    select
        panel_id,
        case when grouping(entity_id) = 0 then 'entity_id' when grouping(period) = 0 then 'period' else 'variable' end
            as axis,
        {{ clean_label('coalesce(entity_id, period, variable)') }} as label,
        {{ clean_label('coalesce(group_id, lower(role))') }} as detail,
        count(*) as cells
    from {{ ref('int_panel_values') }}
    group by grouping sets ((panel_id, entity_id, group_id), (panel_id, period), (panel_id, variable, role))
)

select
    cast(dense_rank() over (order by panel_id) as int) as panel_number,
    panel_id,
    axis,
    label,
    min(detail) as detail,
    count(distinct detail) as details,
    max(coalesce(detail, '')) filter (where axis = 'variable' and coalesce(detail, '') not in ('feature', 'outcome'))
        as unknown_role,
    cast(sum(cells) as bigint) as cells
from spellings
group by panel_id, axis, label
