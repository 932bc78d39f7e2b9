-- One row per month of the price index. Rows that cannot be read are gathered under a null month.
with input as (select * from {{ ref('input_price_index') }})

select
    case when value > 0 then month end as month,
    min(value) as value,
    count(distinct value) as value_count,
    count(*) as row_count
from input
where month is not null or value is not null or value_unreadable
group by all
