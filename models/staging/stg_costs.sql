-- One row per bill, category, item and kind of line.
{% set units = as_decimal('case when abs(quantity) < 1e9 then quantity else 1e0 end', 4) %}

with cost_rows as (select * from {{ ref('stg_cost_rows') }}),

sums as (
    {{ subtotal_sums('cost_rows') }}
),

-- Two equal lines prove nothing, unless longer bills have subtotals too.
evidence as (select max(plain_lines > 1 and (all_add_up or largest_adds_up)) as has_subtotals from sums),

marked as (
    select
        cost_rows.*,
        -- A line called Total is the stay's cost only if the stay has no other lines.
        cost_rows.id_says_total or cost_rows.is_called_total and sums.bill is not null
        or cost_rows.may_be_total and coalesce(
            cost_rows.has_no_id or evidence.has_subtotals
            and (sums.all_add_up or sums.largest_adds_up and cost_rows.direct_cost = sums.largest_total),
            false
        ) as says_total
    from cost_rows
    left join sums on cost_rows.bill = sums.bill
    cross join evidence
),

file_sums as (
    select
        file_number,
        sum(direct_cost) as file_cost,
        count(*) as file_rows
    from marked
    where not says_total and not has_no_id
    group by file_number
),

-- Only lines with an id can repeat one another, so only they are sorted.
numbered as (
    select
        *,
        row_number() over (
            partition by bill, {{ id_key(clean_id('line_id')) }}
            order by direct_cost nulls last, variable_cost nulls last, item_code, cost_category, service_date
        ) as copy_number,
        min(direct_cost) over (partition by bill, {{ id_key(clean_id('line_id')) }}) as least_cost
    from marked
    where line_id is not null
    union all
    select
        *,
        null as copy_number,
        null as least_cost
    from marked
    where line_id is null
),

lines as (
    select
        marked.*,
        -- A file's own total has no id and about the money of the rest, or exactly that and a count or word for an id.
        marked.says_total or coalesce(case
            when marked.has_no_id then abs(marked.direct_cost) >= 0.9 * abs(file_sums.file_cost)
            when coalesce(marked.encounter, marked.account, marked.patient) is null and file_sums.file_rows > 5
                then abs(2 * marked.direct_cost - file_sums.file_cost) < 1 and marked.direct_cost > 1
        end, false) as is_total,
        coalesce(marked.copy_number > 1, false) as is_repeat,
        coalesce(marked.direct_cost > marked.least_cost, false) as is_restated
    from numbered as marked
    left join file_sums using (file_number)
)

select
    bill,
    encounter as encounter_id,
    account as account_id,
    patient as patient_id,
    admit_date,
    discharge_date,
    cost_category,
    item_code,
    case
        when is_total then 'total'
        when is_restated then 'restated'
        when is_repeat then 'repeat'
        when direct_cost_unreadable then 'unreadable'
        when direct_cost is null and is_charged then 'uncosted'
        when direct_cost is null then 'blank'
        else 'cost'
    end as line_kind,
    count(*) as row_count,
    count(case when has_no_id and direct_cost <> 0 then 1 end) as rows_without_id,
    -- A line with no quantity counts as one, and a credit takes its units back.
    cast(sum(case when direct_cost < 0 then -abs({{ units }}) else {{ units }} end) as decimal(18, 4)) as quantity,
    cast(sum(direct_cost) as decimal(18, 4)) as direct_cost,
    cast(sum(variable_cost) as decimal(18, 4)) as variable_cost,
    min(service_date) as first_service_date,
    max(service_date) as last_service_date,
    min(description) as description,
    min(item_group) as item_group
from lines
group by all
