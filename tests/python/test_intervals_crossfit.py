"""The cross-fitted intervals, against costs whose true distribution is known."""

from types import SimpleNamespace

import duckdb
import numpy as np
import pandas as pd
import pytest
import shap
from hypothesis import given
from hypothesis import strategies as st
from mapie.regression import ConformalizedQuantileRegressor
from scipy import stats
from sklearn.linear_model import LinearRegression, Ridge

from costed_stays import FEATURES, Hospital, hospital, interval_score
from costvar.intervals import conformal, crossfit, curves, ridge, scores, scoring, steps
from costvar.intervals.design import DRG, Design

BOUNDS = ["lower_cost", "predicted_cost", "upper_cost"]
SIDES = ["high", "low"]


@pytest.fixture(scope="module")
def large():
    return hospital(33_000, drgs=400)


@pytest.fixture(scope="module")
def scored(large):
    return large.scored()


def worst_miss(rows, by, nominal=0.25):
    return (rows.groupby(by)[SIDES].mean() - nominal).abs().max(axis=None)


def test_each_side_flags_a_quarter_overall_in_each_drg_and_in_each_fifth(scored):
    by_drg = scored.groupby("cohort_id")["predicted_cost"]
    assert len(scored) == 33_000
    assert worst_miss(scored, "drg_system") < 0.01
    assert worst_miss(scored[by_drg.transform("size") >= 400], "cohort_id") < 0.04
    assert worst_miss(scored, "is_large") < 0.025
    assert worst_miss(scored, np.ceil(5 * by_drg.rank(pct=True))) < 0.025


def test_intervals_come_close_to_the_true_ones(scored):
    reach = stats.norm.ppf(0.75) * scored["spread"]
    truth = np.exp(scored["centre"] - reach), np.exp(scored["centre"] + reach)
    found = interval_score(scored["cost"], scored["lower_cost"], scored["upper_cost"])
    assert found < 1.05 * interval_score(scored["cost"], *truth)


def test_bounds_are_positive_and_never_cross_the_median(scored):
    assert (scored["lower_cost"] > 0).all()
    assert (np.diff(scored[BOUNDS], axis=1) >= 0).all()


def test_coverage_is_not_confused_with_alpha():
    assert worst_miss(hospital(13_000).scored(coverage=0.8), "drg_system", 0.1) < 0.015


def test_a_small_hospital_of_rare_drgs_is_covered_too():
    rng, small = np.random.default_rng(0), hospital(900)
    drg = rng.integers(1, 300, 900)
    cost = np.exp(rng.normal(9, 1, 300)[drg] + rng.normal(0, 0.3, 900))
    stays = small.stays.assign(cohort_id=drg, family_id=drg, is_large=False, cost=cost)
    scored = small._replace(stays=stays).scored(coverage=0.9)
    assert scored[SIDES].mean().sum() == pytest.approx(0.1, abs=0.02)


def test_an_input_too_small_for_trees_still_has_wider_intervals_where_costs_vary_more():
    small = hospital(700, drgs=2)
    spread = np.where(small.stays["cohort_id"] == 1, 0.1, 0.8)
    cost = np.exp(9 + spread * np.random.default_rng(0).normal(size=700))
    scored = small._replace(stays=small.stays.assign(cost=cost, is_large=False)).scored()
    widths = np.log(scored["upper_cost"] / scored["lower_cost"]).groupby(scored["cohort_id"])
    np.testing.assert_allclose(widths.mean(), stats.norm.ppf(0.75) * np.array([0.2, 1.6]), rtol=0.3)


def test_shuffled_costs_give_no_skill_and_the_same_flag_rates():
    stays = hospital(13_000)
    rows = stays.with_cost(np.random.default_rng(0).permutation(stays.stays["cost"])).scored()
    plain = interval_score(rows["cost"], *rows["cost"].quantile([0.25, 0.75]))
    skill = 1 - interval_score(rows["cost"], rows["lower_cost"], rows["upper_cost"]) / plain
    assert abs(skill) < 0.01
    assert worst_miss(rows, "drg_system") < 0.02


def test_whole_bed_days_are_flagged_at_the_nominal_rate():
    stays = hospital(13_000)
    assert worst_miss(stays.with_cost(stays.stays["days"]).scored(), "drg_system") < 0.02


def test_a_patients_cost_moves_other_intervals_and_never_their_own():
    stays = hospital(2000)
    patient = stays.stays["patient_hash"].mode()[0]
    cost = stays.stays["cost"] * np.where(stays.stays["patient_hash"] == patient, 50, 1)
    before, after = stays.scored(), stays.with_cost(cost).scored()
    own = before["patient_hash"] == patient
    assert own.sum() > 1
    assert before.loc[own, BOUNDS].equals(after.loc[own, BOUNDS])
    assert not before.loc[~own, BOUNDS].equals(after.loc[~own, BOUNDS])


def test_one_systems_complication_split_does_not_reach_the_other():
    stays = hospital(7000, drgs=3)
    is_complicated = np.random.default_rng(1).random(7000) < 0.5
    first = stays.with_cost(stays.stays["cost"] * np.where(is_complicated, 3, 1)).stays
    second = first.assign(
        drg_system="MS-DRG", cohort_id=2 * first["cohort_id"] + 2 + is_complicated
    )
    rows = Hospital(pd.concat([first, second]), stays.values).scored()
    medians = np.log(rows["predicted_cost"]).groupby(
        [rows["drg_system"], is_complicated[rows["stay_id"] - 1]]
    )
    gaps = medians.mean().unstack().diff(axis=1)[True]
    assert gaps["MS-DRG"] == pytest.approx(np.log(3), abs=0.05)
    assert gaps["APR-DRG"] == pytest.approx(0, abs=0.05)


@pytest.mark.parametrize("count", [20, 700])
def test_equal_costs_give_that_cost_with_or_without_features(count):
    stays = hospital(count).with_cost(1234.5)
    for each in stays, stays._replace(values=stays.values[:0]):
        rows = each.scored()
        assert len(rows) == count
        np.testing.assert_allclose(rows[BOUNDS], 1234.5, rtol=1e-10)


def test_a_lone_patient_is_not_scored():
    stays = hospital(5)
    assert stays._replace(stays=stays.stays.assign(patient_hash=7)).scored().empty


def test_scoring_in_chunks_gives_the_intervals_of_scoring_at_once():
    source, settings = hospital(1200), SimpleNamespace(coverage=0.5, seed=1)
    session = duckdb.connect()

    def scored(chunks):
        stays = source.stays.assign(is_training=True, chunk=source.stays["stay_id"] % chunks)
        values = source.values.merge(stays[["stay_id", "is_training", "chunk"]])
        tables = (table.assign(in_intervals=True) for table in (stays, values, FEATURES))
        rows = steps.intervals(*map(session.from_df, tables), settings).to_pandas()
        return rows[rows["feature_id"] == scores.BASE].set_index("stay_id").sort_index()

    whole, chunked = scored(1), scored(3)
    pd.testing.assert_frame_equal(chunked[BOUNDS], whole[BOUNDS], check_exact=True)
    assert chunked["shap_value"].notna().tolist() == (chunked.index % 3 == 0).tolist()


def test_the_solver_reaches_scikit_learns_ridge_in_two_dozen_steps(monkeypatch):
    monkeypatch.setattr(ridge, "ROUNDS", 0)  # The penalties stay where they start.
    monkeypatch.setattr(ridge, "STEPS", 24)
    stays, design = hospital(2000).read(), Design(["APR-DRG"], is_state_only=False)
    matrix, cost = design.learn(stays), np.log(stays.table[["cost"]].to_numpy())
    columns, hidden = ridge.Columns(matrix, design), design.hidden_from("APR-DRG")[:, None]
    _, found = ridge.fit(design, columns, cost, cost > 0, hidden)

    scaled = matrix.toarray() / np.sqrt(design.penalties)
    exact = Ridge(fit_intercept=False).fit(scaled, cost[:, 0] - cost.mean()).predict(scaled)
    np.testing.assert_allclose(found[:, 0], exact + cost.mean(), atol=1e-3)


@given(st.integers(40, 300), st.sampled_from([0.5, 0.8, 0.9]), st.integers(0, 100))
def test_one_pool_is_calibrated_as_mapie_does(count, coverage, seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(count, 1))
    y = x[:, 0] + 3 * rng.standard_t(4, count)
    low, high, middle = (LinearRegression().fit(x, x[:, 0] + gap) for gap in (-0.3, 0.6, 0))
    mapie = ConformalizedQuantileRegressor([low, high, middle], coverage, prefit=True)
    expected = mapie.conformalize(x, y).predict_interval(x)[1][:, :, 0]

    pool = [(np.zeros(count, int), 1)]
    lower = low.predict(x) - conformal.tail_offsets(low.predict(x) - y, pool, coverage)[0]
    upper = high.predict(x) + conformal.tail_offsets(y - high.predict(x), pool, coverage)[0]
    np.testing.assert_allclose(np.column_stack([lower, upper]), expected, atol=1e-9)


@given(st.integers(1, 150), st.floats(0.01, 0.99))
def test_any_pool_leaves_out_no_more_than_a_tails_share(count, coverage):
    scores = np.random.default_rng(count).normal(size=count)
    (offset,) = conformal.tail_offsets(scores, [(np.zeros(count, int), 1)], coverage)
    assert (scores > offset + 1e-9).sum() <= count * (1 - coverage) / 2 + 1e-6


def test_shap_values_are_the_shap_librarys_and_add_up_to_the_log_median():
    stays = hospital(13_000, drgs=4).read(chunk=0)
    model, matrix = crossfit.fit(stays, 0.5, seed=1)
    table = scoring.score(model, matrix, stays)
    bases = table[table["feature_id"] == scores.BASE].set_index("stay_id")
    totals = table.groupby("stay_id")["shap_value"].sum()
    np.testing.assert_allclose(totals[bases.index], np.log(bases["predicted_cost"]), atol=1e-9)

    part, in_drg = model.systems["APR-DRG"][0], stays.drgs("APR-DRG") == 2
    rows = np.flatnonzero(in_drg & (bases["fold"] == 0))
    matrix = matrix.toarray().astype(float)
    background = shap.maskers.Independent(matrix[in_drg], max_samples=in_drg.sum())
    linear = shap.LinearExplainer((part.effects, 0.0), background).shap_values(matrix[rows])
    expected = pd.DataFrame(linear.T).groupby(model.design.features).sum().T.drop(columns=DRG)
    inputs = part.inputs.of(stays, rows, np.full(len(rows), 2), matrix[rows] @ part.effects)
    assert part.centre.weight > 0.3
    for booster in part.centre.boosters:
        trees = shap.TreeExplainer(booster).shap_values(inputs)
        expected[part.inputs.features] += part.centre.weight / 2 * trees[:, : len(FEATURES)]
    found = table.pivot(index="stay_id", columns="feature_id", values="shap_value")
    np.testing.assert_allclose(
        found.loc[bases.index[rows], FEATURES["feature_id"]], expected, atol=1e-8
    )


def test_only_the_top_twenty_features_keep_their_own_row():
    values = np.random.default_rng(0).choice([-1.0, 1.0], (50, 30)) * np.arange(1, 31)
    top = scores.Explanation(1, np.arange(50), np.arange(1, 31), values).top()
    assert list(top.feature_ids) == [*range(30, 10, -1), scores.OTHERS]
    np.testing.assert_allclose(top.values[:, -1], values[:, :10].sum(axis=1))


def test_the_calibration_curve_follows_a_planted_bend():
    rng = np.random.default_rng(0)
    predicted = rng.uniform(1000, 9000, 5000)
    observed = predicted + (predicted - 5000) ** 2 / 8000 + rng.normal(0, 500, 5000)
    x, y = np.transpose(curves.calibration_curve(predicted, observed))
    np.testing.assert_allclose(y, x + (x - 5000) ** 2 / 8000, atol=120)
