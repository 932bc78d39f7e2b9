-- One row per way that an event or a supply is spelled, with its code and flags. Events are many and their
-- spellings few, so the cleaning is done here and joined back.
{% set labels = ['unit', 'status', 'present_on_admission', 'is_principal'] %}

with spellings as (
    select
        'supply' as domain,
        item_code as spelled_code,
        {% for label in labels %}
        '' as spelled_{{ label }},
        {% endfor %}
        description,
        sum(row_count) as row_count
    from {{ ref('stg_costs') }}
    where item_code is not null and line_kind = 'cost'
    group by all
    {% for table, domain, time, own_labels in event_tables() %}
    union all
    select
        '{{ domain }}' as domain,
        coalesce(code, '') as spelled_code,
        {% for label in labels %}
        {{ 'coalesce(' ~ label ~ ", '')" if label in own_labels else "''" }} as spelled_{{ label }},
        {% endfor %}
        description,
        count(*) as row_count
    from {{ ref('input_' ~ table) }}
    group by code, description, {{ own_labels | join(', ') }}
    {% endfor %}
),

{# 250.0 and 250 are different diagnoses; elsewhere the .0 is a spreadsheet's. #}
{% set clean_code %}
    case
        when domain in ('diagnosis', 'procedure') then {{ clean_label('spelled_code') }}
        else {{ regex_replace(clean_label('spelled_code'), '^(\\d+)\\.0$', '\\1') }}
    end
{% endset %}

cleaned as (
    select
        domain,
        spelled_code,
        {% for label in labels %}
        spelled_{{ label }},
        {{ clean_text('spelled_' ~ label) }} as {{ label }}_word,
        {% endfor %}
        {{ clean_code }} as own_code,
        min({{ clean_label('description') }}) as description,
        cast(sum(row_count) as bigint) as row_count
    from spellings
    group by all
),

synonyms as (
    select
        domain,
        upper({{ clean_code }}) as listed_code,
        min(group_name) as group_name,
        count(distinct group_name) as group_count
    from (
        select
            {{ meaning('domain', 'trim(domain)') }} as domain,
            code as spelled_code,
            {{ clean_label('group_name') }} as group_name
        from {{ ref('input_exposure_groups') }}
    ) as listed
    group by all
),

flagged as (
    select
        *,
        count(present_on_admission_word) over () > 0 as has_flags,
        min(try_cast(is_principal_word as double)) over (partition by domain) = 1 as counts_from_one,
        case
            -- Beside Y and N, CMS's 1 means exempt from reporting.
            when present_on_admission_word = '1' and max(upper(present_on_admission_word) like 'Y%') over ()
                then 'exempt'
            else {{ meaning('flag', 'present_on_admission_word') }}
        end as flag
    from cleaned
),

meanings as (
    select
        cleaned.*,
        synonyms.group_name,
        synonyms.group_count,
        coalesce(synonyms.group_name, cleaned.own_code) as code,
        min(cleaned.unit_word) over (partition by lower(cleaned.unit_word)) as unit,
        {{ meaning('status', 'status_word') }} as status,
        -- Where codes are numbered in order, the first is the principal one.
        coalesce(
            {{ meaning('flag', 'is_principal_word') }},
            case when cleaned.counts_from_one and try_cast(cleaned.is_principal_word as double) > 1 then 'no' end
        ) as principal,
        case
            when cleaned.flag = 'exempt' and coalesce(exempt.is_longstanding, true) then 'yes'
            -- Claims leave an exempt code's flag blank. With no flags at all, a blank says nothing.
            when cleaned.present_on_admission_word is null and exempt.is_longstanding and cleaned.has_flags then 'yes'
            else cleaned.flag
        end as on_admission
    from flagged as cleaned
    left join {{ ref('exempt_diagnoses') }} as exempt
        on
            cleaned.domain = 'diagnosis'
            and upper(replace(cleaned.own_code, '.', '')) between exempt.first_code and exempt.last_code || 'ZZZZ'
            and {{ regex_matches('cleaned.own_code', '^[A-Za-z]\\d\\w(\\.?\\w{1,4})?$') }}
    left join synonyms on cleaned.domain = synonyms.domain and upper(cleaned.own_code) = synonyms.listed_code
)

select
    *,
    -- Each diagnosis is followed by a number for its twin in int_codes: the same, made in an earlier stay.
    case when code is not null then cast(
        dense_rank() over (order by code is null, domain, code, unit nulls first)
        + dense_rank() over (order by case when domain = 'diagnosis' then code end nulls last) - 1 as int
    ) end as code_id
from meanings
