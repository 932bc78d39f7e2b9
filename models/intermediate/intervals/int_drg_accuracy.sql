-- One row per DRG with test stays: how well its model predicted them.
{% set tail = (1 - setting('coverage')) / 2 %}

with scored as (select * from {{ ref('int_stay_intervals') }}),

tests as (
    select * from scored
    where split = 'test'
),

folds as (
    select distinct
        cohort_id,
        fold
    from tests
),

-- The interval to beat knows only the DRG, and like the model it has not seen the stay's fold.
plain_intervals as (
    select
        folds.cohort_id,
        folds.fold,
        percentile_cont({{ tail }}) within group (order by scored.direct_cost) as lower_cost,
        percentile_cont({{ 1 - tail }}) within group (order by scored.direct_cost) as upper_cost
    from folds
    inner join scored on folds.cohort_id = scored.cohort_id and folds.fold <> scored.fold
    group by folds.cohort_id, folds.fold
),

means as (
    select
        cohort_id,
        {{ exact_mean('direct_cost') }} as observed,
        {{ exact_mean('predicted_cost') }} as predicted
    from tests
    group by cohort_id
),

moments as (
    select
        tests.cohort_id,
        means.observed,
        means.predicted,
        count(*) as test_stays,
        1e0 * count(*) filter (where tests.outlier = 'none') / count(*) as test_coverage,
        {{ exact_mean('power(tests.direct_cost - tests.predicted_cost, 2)') }} as squared_error,
        {{ exact_mean('power(tests.direct_cost - means.observed, 2)') }} as observed_variance,
        {{ exact_mean('power(tests.predicted_cost - means.predicted, 2)') }} as predicted_variance,
        {{ exact_mean('(tests.direct_cost - means.observed) * (tests.predicted_cost - means.predicted)') }}
            as covariance,
        {{ exact_mean(interval_score('tests.direct_cost', 'tests.lower_cost', 'tests.upper_cost')) }} as model_score,
        {{ exact_mean(interval_score('tests.direct_cost', 'plain.lower_cost', 'plain.upper_cost')) }} as plain_score
    from tests
    inner join means on tests.cohort_id = means.cohort_id
    left join plain_intervals as plain on tests.cohort_id = plain.cohort_id and tests.fold = plain.fold
    group by tests.cohort_id, means.observed, means.predicted
)

select
    cohort_id,
    test_stays,
    test_coverage,
    1 - squared_error / nullif(observed_variance, 0) as r2,
    sqrt(squared_error) as rmse,
    observed - predicted * covariance / nullif(predicted_variance, 0) as calibration_intercept,
    covariance / nullif(predicted_variance, 0) as calibration_slope,
    1 - model_score / nullif(plain_score, 0) as interval_skill
from moments
