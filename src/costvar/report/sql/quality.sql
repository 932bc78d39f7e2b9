with checks as (
    select
        check_name,
        table_name,
        -- The view of changes over time says which panels.
        if(check_name = 'too_small_for_a_panel', null, column_name) as column_name,
        sum(row_count) as row_count,
        sum(direct_cost) as direct_cost,
        min(detail) as detail,
        min(action) as action
    from data_quality
    group by all
)

select
    check_name,
    table_name,
    column_name,
    checks.row_count is not null as is_counted,
    about(checks.row_count) as row_count,
    case when checks.row_count > 10 then figures(direct_cost) end as cost,
    detail,
    action
from checks
order by abs(cost) desc nulls last, about(checks.row_count) desc nulls last, check_name, table_name asc, column_name asc
