"""The published recipe (Grolleau et al. 2025): each large DRG is split, tuned and scored alone."""

from functools import partial
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd
import shap
from lightgbm import LGBMRegressor
from mapie.regression import ConformalizedQuantileRegressor
from scipy import stats
from sklearn.impute import SimpleImputer
from sklearn.model_selection import KFold, RandomizedSearchCV

from costvar.engine import Table, per_group
from costvar.intervals import scores
from costvar.intervals.stays import Array, settled
from costvar.intervals.trees import REPEATABLE

CANDIDATES, SEARCH_FOLDS = 10, 5
SEARCH = {
    "num_leaves": stats.randint(10, 50),
    "max_depth": stats.randint(3, 20),
    "n_estimators": stats.randint(50, 100),
    "learning_rate": stats.uniform(0, 1),
}
LEAF_STAYS = 20  # LightGBM's default. A level with fewer training stays could never be split off.
FOLD_OF_SPLIT = {"test": 0, "calibration": 1, "train": 2}


def score_drgs(stays: Table, slots: Table, features: Table, settings: SimpleNamespace) -> Table:
    """`stays` is the pivot, and `slots` names its columns in each DRG."""
    work = partial(score_drg, coverage=settings.coverage, seed=settings.seed)
    grouped = {"stays": stays, "slots": slots}
    return per_group(work, ["cohort_id"], grouped, scores.SCHEMA, {"features": features})


def score_drg(
    stays: pd.DataFrame, slots: pd.DataFrame, features: pd.DataFrame, coverage: float, seed: int
) -> pd.DataFrame:
    """Rows of `scores.SCHEMA` for all three splits, or none if the DRG is too small for MAPIE."""
    stays = stays.sort_values("stay_id", ignore_index=True)
    slots = slots.merge(features[["feature_id", "kind"]]).sort_values("slot")
    train, calibration = (stays["split"].eq(name).to_numpy() for name in ("train", "calibration"))
    alpha = round(1 - coverage, 12)
    if train.sum() < 2 * SEARCH_FOLDS or calibration.sum() < 1 / min(alpha, 1 - alpha):
        return pd.DataFrame()

    values = settled(stays[[f"slot_{slot}" for slot in slots["slot"]]].to_numpy(float))
    inputs, sources = imputed(values, slots, train)
    cost = settled(stays["cost"])
    tuned = _tuned(inputs[train], cost[train], seed)
    quantiles = [
        LGBMRegressor(**{**tuned, "alpha": level}).fit(inputs[train], cost[train])
        for level in (alpha / 2, 1 - alpha / 2, 0.5)
    ]
    cqr = ConformalizedQuantileRegressor(quantiles, confidence_level=coverage, prefit=True)
    cqr.conformalize(inputs[calibration], cost[calibration])
    median, bounds = cqr.predict_interval(inputs, symmetric_correction=True)
    lower, upper = np.sort(bounds[:, :, 0], axis=1).T

    explained = stays["is_explained"].to_numpy(bool)
    explainer = shap.TreeExplainer(quantiles[-1])
    by_input = explainer.shap_values(inputs[explained])
    feature_ids = np.unique(sources)
    explanation = scores.Explanation(
        stays["cohort_id"].iloc[0],
        stays["stay_id"].to_numpy()[explained],
        feature_ids,
        by_input[:, : len(sources)] @ (sources[:, None] == feature_ids),
    )
    table = stays[["stay_id", "cohort_id"]].assign(
        fold=stays["split"].map(FOLD_OF_SPLIT),
        lower_cost=lower,
        predicted_cost=median,
        upper_cost=upper,
        shap_value=np.where(explained, explainer.expected_value, np.nan),
    )
    return scores.table(table, [explanation.top()])


def imputed(values: Array, slots: pd.DataFrame, train: Array) -> tuple[Array, Array]:
    """Model inputs, and the feature id that each is shown under. Only training rows decide them.

    A gap is filled with the mode and marked by an indicator, which is a feature of its own.
    A category has a column a level.
    """
    # With no feature at all, LightGBM still needs a column.
    columns, sources = [np.zeros((len(values), 1))], []
    if values.shape[1]:
        imputer = SimpleImputer(
            strategy="most_frequent", add_indicator=True, keep_empty_features=True
        )
        filled, gaps = np.hsplit(imputer.fit(values[train]).transform(values), [values.shape[1]])
        feature_ids = slots["feature_id"].to_numpy()
        columns, sources = [gaps], list(scores.indicator(feature_ids[imputer.indicator_.features_]))
        for column, feature_id, kind in zip(filled.T, feature_ids, slots["kind"], strict=True):
            expanded = column[:, None]
            if kind == "category":
                levels, counts = np.unique(column[train], return_counts=True)
                expanded = expanded == levels[counts >= min(LEAF_STAYS, counts.max())]
            columns.append(expanded)
            sources += [feature_id] * expanded.shape[1]
    return np.hstack(columns), np.array(sources, int)


def _tuned(inputs: Array, cost: Array, seed: int) -> dict[str, Any]:
    fixed: dict[str, Any] = {
        **REPEATABLE,
        "objective": "quantile",
        "alpha": 0.5,
        "random_state": seed,
        "n_jobs": 1,
    }
    search = RandomizedSearchCV(
        LGBMRegressor(**fixed),
        SEARCH,
        n_iter=CANDIDATES,
        scoring="neg_mean_absolute_error",
        cv=KFold(SEARCH_FOLDS, shuffle=True, random_state=seed),
        refit=False,
        random_state=seed,
    )
    return {**fixed, **search.fit(inputs, cost).best_params_}
