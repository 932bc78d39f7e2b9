-- Every estimate must lie between its lower and upper bounds. `paper` fits its median apart from its bounds, so
-- there only the bounds are compared.
{% set bounded = [
    ('stay_costs', 'lower_cost', 'lower_cost' if setting('method') == 'paper' else 'predicted_cost', 'upper_cost'),
    ('headline', 'money_low', 'money_at_stake', 'money_high'),
    ('practices', 'money_low', 'money_at_stake', 'money_high'),
    ('initiatives', 'saving_low', 'saving', 'saving_high'),
    ('practice_use', 'ratio_low', 'ratio', 'ratio_high'),
    ('opportunities', 'money_low', 'money_at_stake', 'money_high'),
    ('opportunities', 'excess_cost_low', 'excess_cost_per_stay', 'excess_cost_high'),
    ('practice_use', 'rate_low', 'shrunk_rate', 'rate_high'),
    ('variation', 'cost_ratio_low', 'cost_ratio', 'cost_ratio_high'),
    ('variation', 'days_ratio_low', 'days_ratio', 'days_ratio_high'),
    ('lagged_associations', 'effect_low', 'effect', 'effect_high'),
] %}
{% for mart, low, estimate, high in bounded %}
select '{{ mart }}.{{ estimate }}' as estimate from {{ ref(mart) }}
where {{ low }} > {{ estimate }} + 1e-6 or {{ estimate }} > {{ high }} + 1e-6
{{ 'union all' if not loop.last }}
{% endfor %}
