"""The published recipe, on one DRG."""

import numpy as np
import pandas as pd
import pytest
from lightgbm import LGBMRegressor

from costed_stays import FEATURES, hospital
from costvar.intervals import paper, scores

SLOTS = FEATURES[["feature_id"]].assign(slot=FEATURES["feature_id"])


def pivot(train, calibration, test):
    stays, values = hospital(train + calibration + test, drgs=1)
    wide = values.pivot(index="stay_id", columns="feature_id", values="value").add_prefix("slot_")
    splits = np.repeat(["train", "calibration", "test"], [train, calibration, test])
    return stays.assign(split=splits, is_explained=True).join(wide, on="stay_id")


def bounds(stays, coverage=0.5):
    rows = paper.score_drg(stays, SLOTS, FEATURES, coverage, seed=1)
    return rows[rows["feature_id"] == scores.BASE].merge(stays)


@pytest.mark.parametrize("coverage", [0.5, 0.8])
def test_test_stays_are_covered_at_the_nominal_rate(coverage):
    rows = bounds(pivot(300, 1500, 3000), coverage).query("split == 'test'")
    covered = rows["cost"].between(rows["lower_cost"], rows["upper_cost"])
    assert covered.mean() == pytest.approx(coverage, abs=0.05)
    assert np.corrcoef(rows["predicted_cost"], rows["centre"])[0, 1] > 0.5


def test_neither_row_order_nor_a_test_stays_cost_moves_a_prediction():
    stays = pivot(130, 20, 50)
    changed = stays.assign(cost=stays["cost"].mask(stays["split"] == "test", 1.0))
    columns = ["stay_id", "lower_cost", "predicted_cost", "upper_cost"]
    assert bounds(stays)[columns].equals(bounds(changed.sample(frac=1, random_state=0))[columns])


@pytest.mark.parametrize(("coverage", "fewest"), [(0.5, 2), (0.8, 5), (0.1, 11)])
def test_a_drg_too_small_to_calibrate_is_left_unscored(coverage, fewest):
    assert paper.score_drg(pivot(30, fewest - 1, 10), SLOTS, FEATURES, coverage, seed=1).empty
    assert len(bounds(pivot(30, fewest, 10), coverage)) == 40 + fewest


def test_gaps_get_the_training_mode_and_an_indicator():
    values = pd.DataFrame({"lab": [5, 5, 7, None, 7, 7, None]}).to_numpy(float)
    inputs, feature_ids = paper.imputed(values, FEATURES[:1], np.arange(7) < 4)
    assert inputs.T.tolist() == [[0, 0, 0, 1, 0, 0, 1], [5, 5, 7, 5, 7, 7, 5]]
    assert feature_ids.tolist() == [-2, 1]


def test_both_tails_are_corrected_by_the_one_amount_of_romano_et_al(monkeypatch):
    fixed = {"objective": "quantile", "n_estimators": 20, "n_jobs": 1, "verbose": -1}
    monkeypatch.setattr(paper, "_tuned", lambda *_: fixed)
    stays = pivot(300, 101, 50)
    stays = stays.assign(cost=stays["cost"].round(), slot_5=stays["slot_5"].round(2))
    rows = paper.score_drg(stays, SLOTS[4:5], FEATURES, 0.8, seed=1).dropna(subset="fold")

    x, y, split = stays[["slot_5"]].to_numpy(), stays["cost"].to_numpy(), stays["split"]
    low, high = (
        LGBMRegressor(**fixed, alpha=level).fit(x[split == "train"], y[split == "train"]).predict(x)
        for level in (0.1, 0.9)
    )
    misses = np.maximum(low - y, y - high)[split == "calibration"]
    amount = np.sort(misses)[82 - 1]  # ceil(0.8 x (101 + 1))
    assert abs(amount) > 1
    np.testing.assert_allclose(rows["lower_cost"], low - amount)
    np.testing.assert_allclose(rows["upper_cost"], high + amount)


def test_a_cost_that_follows_a_gap_is_laid_to_the_indicator_and_not_to_the_feature():
    stays = pivot(400, 20, 20)
    is_missing = np.random.default_rng(0).random(440) < 0.4
    lab = np.where(is_missing, np.nan, stays["stay_id"] % 3)
    stays = stays.assign(slot_1=lab, cost=5000 + 3000 * is_missing + stays["cost"] / 100)
    rows = paper.score_drg(stays, SLOTS, FEATURES, 0.5, seed=1)
    values = rows.pivot(index="stay_id", columns="feature_id", values="shap_value")
    gaps = values[is_missing].mean() - values[~is_missing].mean()
    assert gaps[[scores.indicator(1), 1]].tolist() == pytest.approx([3000, 0], abs=150)
