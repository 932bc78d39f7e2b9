-- The input's lines, less its rows of totals, must be in `reconciliation`, and those scored in `stay_costs`.
-- If the lines are charges, so must the costs that were estimated from them.
-- noqa: disable=LT09,LT14,RF02
with sums as (
    select
        (select has_charges from {{ ref('stg_provenance') }}) as has_charges,
        (select coalesce(sum(direct_cost), 0) from {{ ref('input_costs') }}) as given,
        (select coalesce(sum(charge), 0) from {{ ref('input_costs') }}) as charged,
        (select coalesce(sum(direct_cost), 0) from {{ ref('int_estimated_costs') }}) as estimated,
        (select coalesce(sum(direct_cost), 0) from {{ ref('stg_costs') }} where line_kind = 'total') as totals_rows,
        (select coalesce(sum(direct_cost), 0) from {{ ref('reconciliation') }}) as reconciled,
        (select coalesce(sum(charges), 0) from {{ ref('reconciliation') }}) as reconciled_charges,
        (select coalesce(sum(direct_cost), 0) from {{ ref('reconciliation') }} where reason = 'scored') as scored,
        (
            select coalesce(sum(direct_cost), 0)
            from (select distinct encounter_id, direct_cost from {{ ref('stay_costs') }}) as stays
        ) as published
)

select * from sums
where
    scored <> published
    or has_charges and (charged - totals_rows <> reconciled_charges or estimated <> reconciled)
    or not has_charges and given - totals_rows <> reconciled
