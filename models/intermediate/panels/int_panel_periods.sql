-- One row per panel and period label, placed on a scale of whole periods, so that a gap keeps its length.
with labels as (
    select
        panel_number,
        label as period,
        trim({{ regex_replace('lower(label)', '[fc]y ?|[ t]\\d\\d?:\\d\\d.*') }}) as text
    from {{ ref('int_panel_axes') }}
    where axis = 'period' and label is not null
),

matched as (
    select
        *,
        case
            {% for kind, pattern, year, part, day in period_forms() %}
            when {{ regex_matches('text', '^' ~ pattern ~ '$') }}
                then concat(
                    '{{ kind }}',
                    {% for group in (year, part, day) %}
                    '|',
                    {{ regex_group('text', '^' ~ pattern ~ '$', group) if group else "''" }}{{ ',' if not loop.last }}
                    {% endfor %}
                )
            {% endfor %}
        end as parts
    from labels
),

split as (
    select
        panel_number,
        period,
        split_part(parts, '|', 1) as kind,
        try_cast(split_part(parts, '|', 2) as int) as year,
        coalesce(
            try_cast(split_part(parts, '|', 3) as int),
            cast((instr('janfebmaraprmayjunjulaugsepoctnovdec', nullif(split_part(parts, '|', 3), '')) + 2) / 3 as int)
        ) as part,
        try_cast(split_part(parts, '|', 4) as int) as day
    from matched
),

-- What one label leaves open, the rest of its panel settles: 2011-12 as a month or a fiscal year, and 01/04/2019.
settled as (
    select
        *,
        min(kind = 'month' and day is null and part % 100 = (year + 1) % 100) over panel as is_fiscal_year,
        kind = 'either' and max(day) over panel <= 12
        and (max(part) over panel > 12 or min(part) over panel = max(part) over panel and max(day) over panel > 1)
            as is_day_first,
        case when year >= 100 then year when year < 70 then year + 2000 else year + 1900 end as full_year
    from split
    window panel as (partition by panel_number)
),

counted as (
    select
        panel_number,
        period,
        case when is_fiscal_year then 'number' when kind = 'either' then 'month' else kind end as kind,
        case when is_day_first then part else day end as day,
        case
            when is_fiscal_year or kind = 'number' then year
            when kind = 'quarter' then 4 * full_year + part
            when is_day_first and day between 1 and 12 then 12 * full_year + day
            when not is_day_first and part between 1 and 12 then 12 * full_year + part
        end as units
    from settled
),

-- Dates that are always a whole number of years or quarters apart stand for years or quarters.
stepped as (
    select
        *,
        case
            when kind <> 'month' then 1
            when min(units % 12) over panel = max(units % 12) over panel then 12
            when min(units % 3) over panel = max(units % 3) over panel then 3
            else 1
        end as step
    from counted
    window panel as (partition by panel_number)
)

select
    panel_number,
    period,
    -- A workbook holds a date as its midnight.
    replace(period, ' 00:00:00', '') as label,
    kind,
    day,
    cast(floor(units / step) as int) as time,
    cast(dense_rank() over (partition by panel_number order by units nulls last) - 1 as int) as period_number
from stepped
