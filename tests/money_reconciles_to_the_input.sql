-- The input's cost lines, less its rows of totals, must be in `reconciliation`, and those scored in `stay_costs`.
-- noqa: disable=LT09,LT14,RF02
with sums as (
    select
        (select coalesce(sum(direct_cost), 0) from {{ ref('input_costs') }}) as given,
        (select coalesce(sum(direct_cost), 0) from {{ ref('stg_costs') }} where line_kind = 'total') as totals_rows,
        (select coalesce(sum(direct_cost), 0) from {{ ref('reconciliation') }}) as reconciled,
        (select coalesce(sum(direct_cost), 0) from {{ ref('reconciliation') }} where reason = 'scored') as scored,
        (
            select coalesce(sum(direct_cost), 0)
            from (select distinct encounter_id, direct_cost from {{ ref('stay_costs') }}) as stays
        ) as published
)

select * from sums
where given - totals_rows <> reconciled or scored <> published
