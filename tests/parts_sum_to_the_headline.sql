-- The money at stake must be the same by practice, by finding and by owner as in the headline.
with parts as (
    {% for mart in ['practices', 'opportunities', 'practice_use'] %}
    select
        '{{ mart }}' as mart,
        coalesce(sum(money_at_stake), 0) as money,
        count(nullif(money_at_stake, 0)) as addends
    from {{ ref(mart) }}
    {{ 'union all' if not loop.last }}
    {% endfor %}
)

select parts.mart
from parts
left join {{ ref('headline') }} as headline on true
where not coalesce(abs(parts.money - headline.money_at_stake) <= 0.01 * parts.addends, parts.addends = 0)
