-- One row per line of a bill, with the money that is the line's own, and the bill's whole amount.
-- Payers that price a whole claim put its amount on one line, or on every line. It is then no line's own.
{{ config(enabled=connector() == 'tuva', materialized='table') }}
{% set same_line = 'bill, claim_line_number, revenue_code, hcpcs_code' %}
{% set same_item = 'partition by bill, revenue_code, hcpcs_code' %}

-- A line may be there twice, or again as paid later. But in a bill with reversals, each takes back one equal line.
with copies as (
    select
        *,
        claim_line_number is not null and coalesce(min(amount) over (partition by bill), 0) >= 0 and (
            coalesce(paid_date < max(paid_date) over (partition by {{ same_line }}), false)
            or row_number() over (
                partition by {{ same_line }}, amount, service_unit_quantity order by paid_date desc nulls last
            ) > 1
        ) or row_number() over ({{ same_item }}, amount order by service_unit_quantity, claim_line_number) <= least(
            count(case when amount > 0 then 1 end) over ({{ same_item }}, abs(amount)),
            count(case when amount < 0 then 1 end) over ({{ same_item }}, abs(amount))
        ) as is_repeat
    from {{ ref('tuva_lines') }}
    where bill is not null
),

-- Revenue code 0001 is the claim's total.
sums as (
    select
        bill,
        max(data_source) as data_source,
        max(payer) as payer,
        count(*) filter (where revenue_code is distinct from '0001') as lines,
        count(distinct nullif(revenue_code, '0001')) as revenue_codes,
        count(*) filter (where revenue_code is distinct from '0001' and amount <> 0) as priced_lines,
        sum(amount) filter (where revenue_code is distinct from '0001') as lines_amount,
        nullif(sum(amount) filter (where revenue_code = '0001'), 0) as total_amount,
        -- An amount with a fraction of a cent is a share, and not a claim's.
        case
            when min(nullif(amount, 0)) = max(nullif(amount, 0)) and max(amount) = round(max(amount), 2)
                then max(nullif(amount, 0))
        end as only_amount
    from copies
    where not is_repeat
    group by bill
),

-- Two lines may cost the same by chance, so the payer's habit decides, or a total that equals each line.
judged as (
    select
        *,
        only_amount is not null and (total_amount is not null and priced_lines > 1 or coalesce(avg(
            case
                when lines < 2 or priced_lines = 0 or revenue_codes = 1 then null
                when only_amount is not null and priced_lines in (1, lines) then 1e0
                else 0e0
            end
        ) over (partition by data_source, payer) >= 0.9, false)) as is_priced_whole
    from sums
)

select
    copies.*,
    case
        when copies.is_repeat or copies.revenue_code = '0001' then null
        when judged.is_priced_whole then 0
        else copies.amount
    end as own_amount,
    case
        when judged.bill is null then 0
        when judged.is_priced_whole then judged.only_amount
        else coalesce(judged.total_amount, judged.lines_amount)
    end as bill_amount,
    judged.only_amount is not null and not judged.is_priced_whole and judged.revenue_codes > 2
    and judged.priced_lines = judged.lines as may_be_repeated
from copies
left join judged on copies.bill = judged.bill
