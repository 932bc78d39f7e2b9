-- Vars that the input cannot meet, limits that it passes, and small tables that contradict themselves.
-- Each branch of the union is one check, written as a row.
-- noqa: disable=AL03,LT02,LT09,LT14
{% set most = setting('max_excluded_share') %}
{% set longest_cell, most_codes = 10000, 2000000 %}

with codes as (
    select *, {{ table_of('domain') }} as table_name from {{ ref('stg_codes') }}
),

terms as (select distinct kind, meaning from {{ ref('input_terms') }}),

own_terms as (
    select cast(null as string) as kind, cast(null as string) as meaning
    {% for kind, words in (setting('input_terms') or {}).items() %}
    {% for means in (words.values() if words is mapping else [words | string ~ ' (with no word of yours)']) %}
    union all
    select {{ text_literal(kind | string) }}, {{ text_literal(means | string | lower) }}
    {% endfor %}
    {% endfor %}
),

accounts as (
    select count(*) as encounters from {{ ref('int_encounters_by_stay') }}
    where account_id is not null group by stay_key
),

cells as (
    select table_name, max(greatest(length(code), length(description), length(unit))) as longest from codes group by all
    union all
    select 'drgs', max(greatest(length(drg_system), length(drg_code), length(drg_name), length(drg_family)))
    from {{ ref('stg_drgs') }}
    union all
    select 'costs', max(length(cost_category)) from {{ ref('stg_costs') }}
    union all
    select 'encounters', max(length(given.text))
    from (select {{ each_element('facts') }} as given from {{ ref('stg_encounters') }}) as facts
    union all
    select 'encounters', max(greatest(
        length(encounter_id), length(patient_id), length(sex), length(race), length(ethnicity), length(payer),
        length(admission_type), length(admission_source), length(discharge_disposition), length(facility_id),
        length(provider_id), length(operating_provider_id), length(service_line)
    ))
    from {{ ref('stg_encounters') }}
),

found as (
    select
        'cell_too_long', table_name, null, null, null,
        'A cell in ' || table_name || ' has ' || {{ in_words('longest') }} || ' characters, over the limit of '
        || {{ in_words(longest_cell) }} || '.', 'Look for a quote that is not closed.', 7
    from cells where longest > {{ longest_cell }}
    union all
    select
        'too_many_codes', null, 'code', null, null,
        'The input has ' || {{ in_words('max(code_id)') }} || ' distinct codes, over the limit of '
        || {{ in_words(most_codes) }} || '.', 'Check that each column named code holds codes, not ids of orders.', 7
    from codes having max(code_id) > {{ most_codes }}
    union all
    select
        'account_too_large', 'encounters', 'account_id', null, null,
        'One account_id joins ' || {{ in_words('max(encounters)') }} || ' encounters into one stay.',
        'Leave account_id blank where it is not the billing account of a stay.', 7
    from accounts having max(encounters) > 50
    {% for column, meant in [('present_on_admission', 'on_admission'), ('is_principal', 'principal')] %}
    union all
    select
        'flags_unknown', table_name, '{{ column }}', null, null,
        'The column {{ column }} of ' || table_name || ' has '
        || {{ in_words('sum(case when ' ~ meant ~ ' is null then row_count end)') }}
        || ' values that are neither yes nor no.', 'Write Y or N, or give their meanings in the var input_terms.', 7
    from codes where {{ column }}_word is not null
    group by table_name
    having sum(case when {{ meant }} is null then row_count end) > {{ most }} * sum(row_count)
    {% endfor %}
    union all
    select
        'code_in_two_groups', 'exposure_groups', 'code', null, null,
        'In exposure_groups, ' || {{ in_words('count(distinct own_code)') }} || ' codes are in more than one group.',
        'Keep one group_name for each.', 7
    from codes where group_count > 1 having count(*) > 0
    union all
    select
        'month_with_two_prices', 'price_index', 'month', null, null,
        'In price_index, ' || {{ in_words('count(*)') }} || ' months have more than one value.', 'Keep one series.', 7
    from {{ ref('stg_price_index') }} where month is not null and value_count > 1 having count(*) > 0
    union all
    select
        'price_index_unreadable', 'price_index', 'month', null, null,
        'In price_index, ' || {{ in_words('sum(case when month is null then row_count end)') }}
        || ' rows have no month that can be read, or no value above zero.', 'Write months as 2024-03.', 7
    from {{ ref('stg_price_index') }}
    having sum(case when month is null then row_count end) > {{ most }} * sum(row_count)
    union all
    select
        'meaning_unknown', null, null, null, null,
        'The var input_terms gives ' || own_terms.kind || ' the meaning ' || own_terms.meaning
        || ', which costvar does not know.',
        'Write it as in {status: {"9": cancelled}}; docs/input.md lists the meanings.', 7
    from own_terms
    left join terms on own_terms.kind = terms.kind and own_terms.meaning = terms.meaning
    where own_terms.kind is not null and terms.kind is null
    union all
    select
        'primary_system_absent', 'drgs', 'drg_system', null, null,
        'The var primary_drg_system is ' || {{ setting_sql('primary_drg_system') }}
        || ', but no stay has a DRG in that system.', 'Choose one that drgs has, such as ' || min(drg_system) || '.', 7
    from {{ ref('stg_drgs') }} where {{ setting_sql('primary_drg_system') }} is not null
    having not max(is_chosen_system)
    union all
    select
        'period_without_dates', 'encounters', 'discharged_at', null, null,
        'The vars period_start and period_end choose stays by discharged_at, which encounters does not have.',
        'Add it, or leave them unset.', 7
    from {{ ref('int_stay_dates') }}
    where coalesce({{ setting_sql('period_start') }}, {{ setting_sql('period_end') }}) is not null
    having count(*) > 0 and count(discharged_at) = 0
)

{{ as_checks('found') }}
