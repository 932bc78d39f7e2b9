"""The estimator's parts, against other libraries and against data with a known answer."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.multitest import multipletests

from costvar.opportunities import expected, variation
from costvar.opportunities.regression import Contrast, Design, Groups
from costvar.opportunities.shrinkage import Ratios, q_values, real_variance, scatter_p


@given(st.integers(0, 10_000), st.integers(1, 12))
def test_each_exposure_gets_its_coefficient_in_a_regression_within_providers(seed, providers):
    rng = np.random.default_rng(seed)
    provider, covariates = np.arange(400) % providers, rng.normal(size=(400, 3))
    used = (rng.random((400, 2)) < 0.3 + 0.2 * (covariates[:, :1] > 0)).astype(float)
    cost = used @ [0.5, -0.3] + covariates.sum(axis=1) + provider + rng.normal(size=400)

    groups = Groups(provider)
    design = Design(groups, covariates, 2 * covariates)
    (ours,) = Contrast(groups, used, np.ones(used.shape)).effects(design, cost[:, None])

    for column in range(2):
        others = np.column_stack([used[:, column], covariates, np.eye(providers)[provider]])
        theirs = sm.OLS(cost, others).fit(cov_type="HC1")
        assert ours.value[column] == pytest.approx(theirs.params[0])
        assert 0.95 < np.sqrt(ours.variance[column]) / theirs.bse[0] < 1.2


@given(st.integers(0, 10_000))
def test_expected_use_is_a_poisson_regression(seed):
    rng = np.random.default_rng(seed)
    group, covariates = np.arange(2000) % 5, rng.normal(size=(2000, 2))
    counts = rng.poisson(np.exp(covariates @ [0.5, -0.2] + group / 4)).astype(float)
    theirs = sm.GLM(counts, np.hstack([covariates, np.eye(5)[group]]), sm.families.Poisson()).fit()
    ours = expected.fit(counts, group, covariates)
    assert np.abs(ours.slopes - theirs.params[:2]).max() < theirs.bse[:2].max()
    np.testing.assert_allclose(np.bincount(group, ours.expected), np.bincount(group, counts))


@given(st.lists(st.floats(0, 1), min_size=1, max_size=50))
def test_q_values_are_benjamini_and_hochbergs_and_skip_what_was_not_tested(p_values):
    ours = q_values(np.array([*p_values, np.nan]))
    np.testing.assert_allclose(ours[:-1], multipletests(p_values, method="fdr_bh")[1])
    assert np.isnan(ours[-1])


@pytest.mark.parametrize("draw", ["normal", "pareto", "rare"])
def test_chance_is_seldom_taken_for_a_habit_however_skewed_the_stays(draw):
    rng = np.random.default_rng(1)
    shape = (2000, 25, 40)
    values = {
        "normal": rng.normal(size=shape),
        "pareto": rng.pareto(2.5, shape),
        "rare": rng.random(shape) < 0.03,
    }[draw]
    left = values - values.mean(axis=(1, 2), keepdims=True)
    totals = zip(*((left**power).sum(axis=2) for power in (1, 2, 4)), strict=True)
    p = np.array([scatter_p(*each, np.zeros(25), np.ones(25)) for each in totals])
    assert (p < 0.01).mean() <= 0.015


def test_the_spread_and_the_money_of_planted_ratios_are_recovered():
    rng = np.random.default_rng(2)
    due, true = rng.uniform(2, 60, 4000), rng.gamma(4, 1 / 4, 4000)
    gaps = rng.poisson(due * true) - due
    variance, error = real_variance(gaps, due, due)
    assert abs(variance - 1 / 4) < 3 * error < 0.03
    above, _ = Ratios.shrunk(gaps, due, due, variance).beyond_one(True)
    assert due @ above == pytest.approx(due @ (true - 1).clip(0), rel=0.03)


@given(st.floats(0.5, 50), st.floats(0.3, 3), st.booleans())
def test_the_part_beyond_one_is_the_gamma_distributions(shape, mean, is_above):
    ours, _ = Ratios(np.array([shape]), np.array([shape / mean])).beyond_one(is_above)
    side = {"lb": 1} if is_above else {"ub": 1}
    theirs = stats.gamma(shape, scale=mean / shape).expect(lambda ratio: abs(ratio - 1), **side)
    assert ours[0] == pytest.approx(theirs, abs=1e-5)


def test_variation_finds_the_planted_providers_and_hardly_any_others():
    rng = np.random.default_rng(3)
    cost = rng.gamma(8, 1 / 8, (200, 60)) * np.where(np.arange(200) < 10, 1.4, 1)[:, None]
    totals = {
        "stays": 60,
        "expected": 60,
        "expected_squares": 60,
        "room": 1,
        "level": "",
        "measure": "",
    }
    totals |= {"observed": cost.sum(axis=1), "squares": ((cost - 1) ** 2).sum(axis=1)}
    found = variation.ratios(pd.DataFrame(totals).assign(entity_id=range(200), drg_family="F"))
    assert set(found["outlier"][:10]) == {"high"}
    assert (found["outlier"][10:] != "none").sum() <= 1
