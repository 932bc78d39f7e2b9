-- What was found about orders, diagnoses and measurements.
-- Each branch of the union is one check, written as a row.
-- noqa: disable=AL03,LT09,LT14
{% set coded = "('" ~ coded_tables() | join("', '") ~ "')" %}

with fates as (
    select
        {{ table_of('domain') }} as table_name, coalesce(left_out, 'used') as fate,
        sum(events) as row_count, sum(untimed_events) as untimed_rows
    from {{ ref('int_event_tallies') }}
    group by all
),

-- Cancelled orders say nothing against the rest. Nor do events from outside these stays, if any others fit.
own as (
    select
        *,
        fate in ('used', 'before_arrival', 'after_discharge', 'no_time', 'no_code')
        or fate in ('between_stays', 'no_encounter') and not max(fate = 'used') over (partition by table_name) as is_own
    from fates
),

judged as (
    select
        *,
        sum(case when is_own then row_count end) over (partition by table_name) as own_rows,
        sum(case when is_own and fate <> 'used' then row_count end) over (partition by table_name) as lost_rows
    from own
),

explained as (
    select fate_words.* from (
        values
        ('no_code', 'code', 'Rows have no code.', 'Give every row a code.'),
        ('cancelled', 'status', 'Orders were cancelled or never given.', 'Nothing.'),
        (
            'no_encounter', 'encounter_id', 'Rows match no encounter or patient in encounters.',
            'Check that the tables use the same ids and cover the same period.'
        ),
        ('no_usable_stay', 'encounter_id', 'Rows belong to excluded encounters.', 'Nothing.'),
        (
            'between_stays', 'patient_id', 'Rows have no encounter_id, and no time in a usable stay of their patient.',
            'Nothing, if they are from clinics. For the emergency department, add arrived_at to encounters.'
        ),
        (
            'before_arrival', null, 'Rows are dated before their stay began.',
            'Add arrived_at to encounters, so that the emergency department counts.'
        ),
        ('after_discharge', null, 'Rows are dated after their stay ended.', 'Nothing, if they are for use at home.'),
        ('no_time', 'measured_at', 'Results cannot be placed in time.', 'Add measured_at, and admitted_at.')
    ) as fate_words (fate, column_name, detail, action)
),

gaps as (
    select
        missing_feeds.domain,
        stays.direct_cost,
        substr(cast(stays.discharge_month as string), 1, 7) as month
    from {{ ref('int_missing_feeds') }} as missing_feeds
    inner join {{ ref('int_usable_stays') }} as stays on missing_feeds.stay_id = stays.stay_id
),

groups_used as (select count(group_name) as matched from {{ ref('stg_codes') }}),

found as (
    select
        'events_' || fate, fates.table_name, explained.column_name, fates.row_count, null,
        explained.detail || ' They were left out.', explained.action, null
    from fates
    inner join explained using (fate)
    union all
    select
        'events_misplaced', table_name, null, row_count, null,
        'In ' || table_name || ', ' || {{ in_words('row_count') }} || ' of ' || {{ in_words('own_rows') }} || ' rows '
        || case fate
            when 'no_encounter' then 'match no encounter or patient.'
            when 'no_code' then 'have no code.'
            when 'no_time' then 'have no measured_at.'
            when 'before_arrival' then 'are dated before their stay began (see arrived_at).'
            when 'after_discharge' then 'are dated after their stay ended.'
            when 'between_stays' then 'are dated outside every stay of their patient.'
        end,
        'Check the export, or raise the var max_excluded_share to go on without them.', 8
    from judged
    -- A handful of stray rows is not a broken export.
    where
        is_own and fate <> 'used' and lost_rows > greatest(20, {{ setting('max_excluded_share') }} * own_rows)
        and (select count(stays.admitted_at) from {{ ref('int_usable_stays') }} as stays) > 0
    union all
    select
        'account_has_several_stays', ids.table_name, 'account_id', sum(ids.row_count), null,
        'Rows name only an account, which has several stays. Those with no time to place them by were given to none.',
        'Add encounter_id to them, or patient_class to encounters.', null
    from {{ ref('stg_ids') }} as ids
    inner join {{ ref('stg_account_encounters') }} as accounts on ids.id = accounts.account_id and accounts.is_main
    where accounts.has_several_stays and ids.column_name = 'account_id' and ids.table_name in {{ coded }}
    group by ids.table_name
    union all
    select
        'untimed_orders', table_name, 'ordered_at', untimed_rows, null,
        'Orders have no time. They are exposures, but never features.', 'Add ordered_at.', null
    from fates where fate = 'used' and table_name not in ('diagnoses', 'measurements')
    union all
    select
        'feed_gap', {{ table_of('domain') }}, null, count(*), sum(direct_cost),
        'The ' || domain || ' feed starts late, stops, has an empty month or lacks a facility'
        || coalesce(', for stays discharged between ' || min(month) || ' and ' || max(month), '')
        || '. Those stays are unknown in this domain, not unexposed.',
        'Export the missing rows, or narrow period_start and period_end.', null
    from gaps group by domain
    union all
    select
        'groups_match_no_code', 'exposure_groups', 'code', max(profile.row_count), null,
        'No row of exposure_groups matches a code in its domain.', 'Spell domain and code as the other tables do.', null
    from {{ ref('input_profile') }} as profile cross join groups_used
    where profile.table_name = 'exposure_groups' and profile.part > 0 and groups_used.matched = 0
    having count(*) > 0
)

{{ as_checks('found') }}
