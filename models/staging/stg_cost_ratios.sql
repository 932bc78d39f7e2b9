-- One row per row of cost_ratios. A blank category, facility or year stands for any.
{{ config(materialized='view') }}
{% set a_year = '^((19|20)\\d\\d)(\\.0+)?$' %}

with given as (
    select
        lower({{ id_key(clean_id('cost_category')) }}) as category_key,
        {{ id_key(clean_id('facility_id')) }} as facility_key,
        year,
        -- No ratio runs to thousands, so a comma is a decimal mark.
        try_cast(trim(replace(replace(ratio, ',', '.'), '%', '')) as double)
        / case when right(ratio, 1) = '%' then 100 else 1 end as ratio
    from {{ ref('input_cost_ratios') }}
    where coalesce(ratio, cost_category, facility_id, year) is not null
)

select
    category_key,
    facility_key,
    try_cast({{ regex_group('year', a_year) }} as int) as ratio_year,
    coalesce(not {{ regex_matches('year', a_year) }}, false) as has_unreadable_year,
    {% for key in ['category_key', 'facility_key', 'year'] %}
    {{ '+' if not loop.first }} case when {{ key }} is null then 0 else 1 end
    {% endfor %}
        as keys_named,
    -- A department may cost more than it charges, but not ten times as much: such a ratio is a percentage.
    cast(case when ratio > 0 and ratio <= 10 then {{ as_decimal('ratio', 8) }} end as decimal(12, 8)) as ratio
from given
