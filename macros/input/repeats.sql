{# One row per set of equal cost lines with no line_id. A line that was reversed and posted again is there once. #}
{% macro like_cost_lines() -%}
    select
        bill, cast(service_date as date) as service_day, cost_category, sum(direct_cost) as direct_cost,
        abs(sum(case when direct_cost > 0 then 1 else -1 end)) as copies,
        min(file_number) as first_file, max(file_number) as last_file
    from {{ ref('stg_cost_rows') }}
    where line_id is null and not has_no_id and direct_cost <> 0
    group by
        bill, service_date, item_code, cost_category, description, coalesce(remarks, ''), abs(quantity), abs(direct_cost)
    having copies > 0
{%- endmacro %}


{# One row per bill and file. Two files may give the same money in other columns, or the same lines costed afresh.
   One file overlaps no other, and need not be read again. #}
{% macro bills_by_file() -%}
    {%- set alike = 'over (partition by bill, row_count, first_day, last_day, first_category)' -%}
    select
        file_number, count(*) over (partition by bill) as files, count(*) over (partition by bill, direct_cost) as copies,
        count(*) {{ alike }} > 1 and max(direct_cost) {{ alike }} < 1.15 * min(direct_cost) {{ alike }} as is_restated
    from (
        select
            bill, file_number, count(*) as row_count, sum(direct_cost) as direct_cost,
            min(service_date) as first_day, max(service_date) as last_day, min(cost_category) as first_category
        from {{ ref('stg_cost_rows') }}
        where
            line_id is null and direct_cost <> 0 and not has_no_id
            and (select sum(files) from {{ ref('input_profile') }} where table_name = 'costs') > 1
        group by bill, file_number
    ) as sums
{%- endmacro %}
