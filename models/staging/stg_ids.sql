-- One row per spelling of an id in each table, with the id in `encounters` that it stands for.
with links as (
    {% for table in ['encounters', 'costs', 'drgs'] + event_tables() | map('first') | list %}
    {{ 'union all' if not loop.first }}
    select
        '{{ table }}' as table_name,
        encounter_id,
        {{ 'patient_id' if table != 'drgs' else 'cast(null as string)' }} as patient_id,
        {{ 'account_id' if table in ['encounters', 'costs'] + coded_tables() else 'cast(null as string)' }}
            as account_id,
        count(*) as row_count
    from {{ ref('input_' ~ table) }}
    group by all
    {% endfor %}
),

spellings as (
    select
        table_name,
        'encounter_id' as column_name,
        coalesce(encounter_id, '') as spelled,
        sum(row_count) as row_count
    from links
    group by all
    union all
    select
        table_name,
        'account_id' as column_name,
        account_id,
        sum(row_count) as row_count
    from links
    where account_id is not null and (table_name in ('encounters', 'costs') or {{ clean_id('encounter_id') }} is null)
    group by all
    union all
    select
        table_name,
        'patient_id' as column_name,
        patient_id,
        sum(row_count) as row_count
    from links
    where patient_id is not null and (table_name = 'encounters' or {{ clean_id('encounter_id') }} is null)
    group by all
),

cleaned as (
    select
        *,
        {{ clean_id('spelled') }} as clean,
        coalesce({{ regex_matches('spelled', '(?i)(^|[ *])(sub-?)?totals?([ :*]|$)') }}, false) as is_total
    from spellings
),

keyed as (
    select
        *,
        {{ id_key('clean') }} as id_key,
        max(clean like '0_%') over (partition by table_name, column_name) as keeps_zeros
    from cleaned
),

known as (
    select distinct
        column_name,
        id_key,
        clean
    from keyed
    where table_name = 'encounters' and clean is not null and not is_total
),

-- 0123 and 123 may both be encounters. Then only a table that keeps its zeros can say which it means.
twins as (
    select
        column_name,
        id_key,
        min(clean) as id,
        count(*) as ids,
        min(length(clean)) < max(length(clean)) as by_zeros
    from known
    group by column_name, id_key
),

exact as (
    select known.*
    from known
    inner join twins using (column_name, id_key)
    where twins.ids > 1
)

select
    keyed.table_name,
    keyed.column_name,
    keyed.spelled,
    cast(keyed.row_count as bigint) as row_count,
    case when twins.ids = 1 then twins.id else exact.clean end as id,
    keyed.clean is null as is_blank,
    keyed.is_total,
    coalesce({{ regex_matches('keyed.clean', '^\\d([.,]\\d+[eE]\\+?|[eE]\\+)\\d+$') }}, false) as is_destroyed,
    coalesce(twins.ids > 1 and (exact.clean is null or twins.by_zeros and not keyed.keeps_zeros), false) as is_ambiguous
from keyed
left join twins on keyed.column_name = twins.column_name and keyed.id_key = twins.id_key
left join exact on keyed.column_name = exact.column_name and keyed.clean = exact.clean
