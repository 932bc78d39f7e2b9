-- One row per stay: the mean cost, at its own prices, and the mean days that its patient's state leads us to expect.
--
-- A model that learnt from few stays, or from a sample, can miss the total cost by more than 1%. Scaling it to the
-- total would let a stay's cost move its own expectation. Instead each fold lends its mean cost to the others,
-- for as many stays as it has, and borrows for as many: the totals then agree exactly.
{% set enough_stays = 8000 %}

with scores as (
    select
        scores.stay_id,
        scores.fold,
        stays.direct_cost,
        scores.cost / stays.price_factor as expected_cost,
        scores.days as expected_days
    from {{ ref('expected_scores') }} as scores
    inner join {{ ref('int_usable_stays') }} as stays on scores.stay_id = stays.stay_id
),

training as (
    select count(distinct stay_id) as stays from {{ ref('int_stay_targets') }}
    where is_training
),

folds as (
    select
        fold,
        count(*) as stays,
        {{ exact_mean('direct_cost') }} as mean_cost,
        {{ exact_mean('expected_cost') }} as mean_expected,
        count(*) over () as all_folds,
        sum(count(*)) over () as all_stays
    from scores
    group by fold
),

loans as (
    select
        borrower.fold,
        borrower.mean_expected,
        borrower.all_stays,
        lender.mean_cost,
        -- Symmetric, and over a fold's lenders it adds up to the fold's own stays.
        (borrower.stays + lender.stays - 1e0 * borrower.all_stays / (borrower.all_folds - 1))
        / nullif(borrower.all_folds - 2, 0) / borrower.stays as share
    from folds as borrower
    inner join folds as lender on borrower.fold <> lender.fold
),

scales as (
    select
        loans.fold,
        {{ exact_mean('loans.share * loans.mean_cost') }} * count(*) / nullif(loans.mean_expected, 0) as scale
    from loans
    cross join training
    where
        (loans.all_stays < {{ enough_stays }} or loans.all_stays > training.stays)
        -- With a handful of patients the folds can be too uneven to balance.
        and (select min(every_loan.share) from loans as every_loan) >= 0
    group by loans.fold, loans.mean_expected
)

select
    scores.stay_id,
    -- Rounded, because the engines differ in the scale's last bit.
    scores.expected_cost * coalesce(cast({{ as_decimal('scales.scale', 10) }} as double), 1) as expected_cost,
    scores.expected_days
from scores
left join scales on scores.fold = scales.fold
