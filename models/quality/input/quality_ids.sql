-- Whether each table's ids can be trusted to join.
-- Each branch of the union is one check, written as a row.
-- noqa: disable=AL03,LT09,LT14
{% set most = setting('max_excluded_share') %}

with wanted as (
    select encounters.*
    from {{ ref('int_encounters_by_stay') }} as encounters
    inner join {{ ref('int_stays_with_cost_and_drg') }} as stays on encounters.stay_key = stays.stay_key
    where coalesce(stays.reason, '') not in ('outpatient_or_observation', 'outside_period')
),

accounts as (select account_id, min(stay_key) as stay_key from wanted group by account_id),

spellings as (
    select
        ids.*,
        coalesce(wanted.stay_key, accounts.stay_key) as stay_key,
        max(ids.column_name = 'patient_id') over (partition by ids.table_name) as has_patients
    from {{ ref('stg_ids') }} as ids
    left join wanted on ids.column_name = 'encounter_id' and ids.id = wanted.encounter_id
    left join accounts on ids.column_name = 'account_id' and ids.id = accounts.account_id
),

counts as (
    select
        table_name,
        column_name,
        has_patients,
        sum(row_count) as row_count,
        sum(case when is_destroyed then row_count end) as destroyed,
        sum(case when is_ambiguous and table_name <> 'encounters' then row_count end) as ambiguous,
        sum(case when id is null and not is_blank then row_count end) as unmatched,
        sum(case when is_blank then row_count end) as blank,
        count(distinct stay_key) as matched_stays
    from spellings
    where not is_total
    group by all
),

files as (
    select table_name, min(label) as label
    from {{ ref('input_profile') }}
    group by table_name
),

ids as (
    select
        counts.*,
        'The column ' || counts.column_name || ' of ' || files.label || ' has ' as it_has,
        max(counts.row_count) over (partition by counts.table_name) as table_rows,
        max(case when counts.table_name = 'encounters' then counts.matched_stays end)
            over (partition by counts.column_name) as known_stays
    from counts
    inner join files on counts.table_name = files.table_name
),

found as (
    select
        'ids_rounded', table_name, column_name, destroyed, null,
        it_has || {{ in_words('destroyed') }} || ' ids like 1.23E+11: a spreadsheet has rounded them.',
        'Export the column again as text.', 1
    from ids where destroyed > 0
    union all
    select
        'ids_ambiguous', table_name, column_name, ambiguous, null,
        it_has || {{ in_words('ambiguous') }} || ' ambiguous ids: encounters has ids that differ only by leading zeros'
        || ' or case, and these could be either.',
        'Export the column again as text.', 2
    from ids where ambiguous > 0
    union all
    select
        'ids_blank', table_name, column_name, blank, null,
        it_has || {{ in_words('blank') }} || ' blanks in ' || {{ in_words('row_count') }} || ' rows.',
        'Give every encounter an id.', 3
    from ids where table_name = 'encounters' and column_name = 'encounter_id' and blank > {{ most }} * row_count
    union all
    -- An EHR export may cover more encounters than the extract does, but then it also covers most of its stays.
    select
        'ids_unmatched', table_name, column_name, unmatched, null,
        it_has || {{ in_words('unmatched') }} || ' ids, out of ' || {{ in_words('row_count') }}
        || ', that are not in encounters.',
        'To go on without them, raise the var max_excluded_share.', 5
    from ids
    where
        table_name <> 'costs' and (column_name = 'encounter_id' or column_name = 'account_id' and not has_patients)
        and unmatched > {{ most }} * table_rows and matched_stays <= known_stays / 2 and known_stays > 0
    union all
    select
        'no_accounts', table_name, column_name, unmatched, null,
        it_has || 'the only ids of its rows, but encounters has no account_id.', 'Add it to encounters.', 3
    from ids
    where
        table_name <> 'costs' and column_name = 'account_id' and not has_patients and known_stays is null
        and unmatched > {{ most }} * table_rows
    union all
    select
        'ids_spelled_differently', table_name, column_name, sum(row_count), null,
        'Ids differ from those in encounters by leading zeros, decimals, padding or case, and were joined.',
        'Nothing. To be safe, export ids as text.', null
    from {{ ref('stg_ids') }}
    where id <> spelled and table_name <> 'encounters'
    group by table_name, column_name
)

{{ as_checks('found') }}
