{# DRGs whose share of outliers on a side is over `factor` times nominal, or under its inverse, and beyond chance.
   By Chernoff's bound, which holds at any size, a sound model has such a DRG in under `chance` of its runs. #}
{% macro flag_rates_beyond(chance, factor, drgs) -%}
{#- `paper` calibrates both sides together, so only their sum has a target. #}
{%- set is_paper, high, low = costvar.setting('method') == 'paper', 'direct_cost / upper_cost', 'lower_cost / direct_cost' -%}
{%- set either = 'greatest(direct_cost / greatest(upper_cost, 1e-9), ' ~ low ~ ')' -%}
{%- set nominal = '((1 - ' ~ costvar.setting_sql('coverage') ~ ') / ' ~ (1 if is_paper else 2) ~ ')' -%}
with sides as (
    {%- for side, excess in ([('either', either)] if is_paper else [('high', high), ('low', low)]) %}
    select
        drg_system,
        drg_code,
        '{{ side }}' as side,
        -- Under a tariff many stays cost the same, and sit on a bound: those may count either way.
        greatest(
            avg(case when {{ excess }} > 1.01 then 1e0 else 0 end),
            least(avg(case when {{ excess }} > 0.99 then 1e0 else 0 end), {{ nominal }})
        ) as share
    from {{ ref('stay_costs') }}
    where split = 'test'
    group by drg_system, drg_code
    {{ 'union all' if not loop.last }}
    {%- endfor %}
),

compared as (
    select
        sides.*,
        -- A calibration is only as sure as the sample that it came from: under `paper`, a tenth of the DRG
        -- calibrates and a quarter tests, which together are as sure as a fourteenth.
        drgs.sampled_stays / {{ 14 if is_paper else 1 }} as stays,
        count(*) over () as comparisons
    from sides
    inner join {{ ref('drg_models') }} as drgs using (drg_system, drg_code)
    where {{ drgs }}
)

select * from compared
where
    share not between {{ nominal }} / {{ factor }} and {{ nominal }} * {{ factor }}
    and stays * (
        share * ln(greatest(share, 1e-12) / {{ nominal }})
        + (1 - share) * ln(greatest(1 - share, 1e-12) / (1 - {{ nominal }}))
    ) > ln(2 * comparisons / {{ chance }})
{%- endmacro %}
