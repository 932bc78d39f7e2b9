-- Whether part of costs was exported twice. Equal lines are often real, so one pair proves nothing. But a copy leaves
-- every line of a day, a file or many stays there an even number of times, which care does not.
-- noqa: disable=AL03,LT02,LT09,LT14,RF02
{% set is_copied = 'pairs = row_count or triples = row_count or pairs_across_files >= row_count / 1.5e0' %}

with lines as (
    {{ like_cost_lines() }}
),

bill_days as (
    select
        bill, service_day, count(*) as lines, sum(copies) as row_count, sum(direct_cost) as direct_cost,
        min(copies) as least_copies, count(case when copies % 2 = 0 then 1 end) as paired_lines,
        sum(case when copies % 2 = 0 then copies else 0 end) as pairs,
        sum(case when copies % 3 = 0 then copies else 0 end) as triples,
        -- A draft differs from its final version in some lines.
        sum(case when copies % 2 = 0 and first_file < last_file then copies else 0 end) as pairs_across_files
    from lines
    group by bill, service_day
),

bills as (
    select
        bill_days.bill, cast(min(stays.discharged_at) as date) as discharge_day,
        sum(bill_days.direct_cost) as direct_cost, sum(bill_days.row_count) as row_count,
        {% for name in ['lines', 'paired_lines', 'pairs', 'triples', 'pairs_across_files'] %}
        sum(bill_days.{{ name }}) as {{ name }},
        {% endfor %}
        min(bill_days.least_copies) as least_copies
    from bill_days
    inner join {{ ref('int_bills') }} as matches on bill_days.bill = matches.bill
    inner join {{ ref('int_stay_dates') }} as stays on matches.stay_key = stays.stay_key
    where stays.is_inpatient
    group by bill_days.bill
),

file_bills as (
    {{ bills_by_file() }}
),

-- Many stays with the same test twice are one piece of evidence, so only different amounts count.
blocks as (
    {% for kind, source in [('service', 'bill_days'), ('discharge', 'bills')] %}
    select
        '{{ kind }}' as kind, count(*) as stays, count(case when {{ is_copied }} then 1 end) as copied,
        count(distinct case when {{ is_copied }} then direct_cost end) as evidence
    from {{ source }} group by {{ kind }}_day
    union all
    {% endfor %}
    -- One department's lines are only part of each stay, so here nearly every line must be paired.
    {% for part in ['cost_category', 'first_file', 'last_file'] %}
    select
        '{{ part }}', count(*), count(case when copies % 2 = 0 then 1 end),
        case when avg(copies % 2) < 0.01 then count(distinct direct_cost) else 0 end
    from lines group by {{ part }}
    union all
    {% endfor %}
    select 'file', count(*), count(case when copies % 2 = 0 or copies = files or is_restated then 1 end), null
    from file_bills where files > 1 group by file_number
),

rates as (
    select
        *, least(copied * 1e0 / stays, 0.999e0) as share, count(*) over (partition by kind) as tries,
        least(greatest(sum(copied) over (partition by kind) * 1e0 / sum(stays) over (partition by kind), 0.01e0), 0.5e0)
            as usual
    from blocks
),

-- Chernoff's bound: at the usual rate, under one input in 500 has such a block by chance.
copied_blocks as (
    select kind, count(*) as blocks from rates
    where
        case when share >= 0.8 then share * ln(share / usual) + (1 - share) * ln((1 - share) / (1 - usual)) end
        * coalesce(evidence, copied) > ln(500 * tries)
    group by kind
),

others as (select sum(paired_lines) * 1e0 / sum(lines) as usual from bills where pairs < row_count),

-- Copies may also be scattered. Real pairs are as common as in other stays, and daily charges come in threes as well.
-- The more lines a stay has, the less likely it is to be all pairs, so longer bills are also judged alone.
scattered as (
    select
        count(*) as stays, count(case when pairs = row_count then 1 end) as copied,
        count(distinct case when pairs = row_count then direct_cost end)
        * avg(case when pairs = row_count then lines end) as evidence,
        1e-9 + count(case when least_copies > 1 and pairs < row_count then 1 end)
        + coalesce(sum(power(others.usual, lines)), 0) as expected
    from bills
    inner join (values (1), (3), (6), (12)) as sizes (least_lines) on bills.lines >= sizes.least_lines
    cross join others
    group by sizes.least_lines
),

causes as (
    select case
        when kind = 'file' then 'The files of costs overlap: most stays that are in two have a like amount in each.'
        when kind in ('service', 'discharge')
            then 'In costs, the lines of ' || {{ in_words('blocks') }} || ' ' || kind || ' day(s) are there twice.'
        else 'In costs, every line of a file or of a cost_category is there twice.'
    end as cause
    from copied_blocks
    union all
    select 'In costs, every line of ' || {{ in_words('copied') }} || ' stays is there twice.'
    from scattered
    where evidence >= 6 and copied > 0.001 * stays and copied * (ln((copied + 1e-9) / expected) - 1) > ln(500)
),

found as (
    select
        'costs_repeated', 'costs', 'direct_cost', null, null, max(cause),
        'Remove the repeated file, sheet or rows. If they are real, add line_id or set the var ledger_total.', 4
    from causes having count(*) > 0 and {{ setting_sql('ledger_total') }} is null
)

{{ as_checks('found') }}
