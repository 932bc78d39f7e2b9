"""Scores stays with the cross-fitted models, and explains each median on the scale of log cost."""

import numpy as np
import pandas as pd
from scipy import sparse

from costvar.intervals import scores
from costvar.intervals.crossfit import TREE_FEATURES, FoldModel, Model
from costvar.intervals.design import DRG
from costvar.intervals.folds import Folds
from costvar.intervals.linear import by_fold
from costvar.intervals.stays import Array, Stays

EXPLAINED_CHUNK = 0


def score(model: Model, matrix: sparse.csc_array, stays: Stays) -> pd.DataFrame:
    """Each stay's median and bounds in each of its DRG systems, as rows of `scores.SCHEMA`."""
    by_row, folds = matrix.tocsr(), Folds(stays, model.fold_count).fold
    stay_ids, feature_ids = stays.table["stay_id"], stays.features["feature_id"].to_numpy()
    with_shap = stays.table["chunk"].iloc[0] == EXPLAINED_CHUNK
    tables, explanations = [], []
    for system, parts in model.systems.items():
        drgs = stays.drgs(system) * np.isin(folds, list(parts))
        explainer = Explainer(model, len(stays))
        bounds, base = np.empty((3, len(stays))), np.full(len(stays), np.nan)
        linear = by_fold(by_row, folds, {fold: part.effects for fold, part in parts.items()})
        for fold, part in parts.items():
            rows = np.flatnonzero((folds == fold) & (drgs > 0))
            inputs = part.inputs.of(stays, rows, drgs[rows], linear[rows])
            bounds[:, rows] = np.exp(part.bounds(linear[rows], inputs, drgs[rows]))
            if with_shap:
                explainer.add(fold, part, rows, inputs)
        for drg in np.unique(drgs[drgs > 0]) if with_shap else []:
            rows = np.flatnonzero(drgs == drg)
            base[rows], features, values = explainer.explain(by_row[rows], rows, folds[rows])
            whole = scores.Explanation(
                drg, stay_ids.to_numpy()[rows], feature_ids[features], values
            )
            explanations.append(whole.top())
        table = pd.DataFrame(bounds.T, columns=["lower_cost", "predicted_cost", "upper_cost"])
        table = table.assign(stay_id=stay_ids, cohort_id=drgs, fold=folds, shap_value=base)
        tables.append(table[drgs > 0])
    return scores.table(pd.concat(tables), explanations)


class Explainer:
    """Exact SHAP values in one DRG system: the trees' TreeSHAP, plus the linear model's.

    A linear column contributes its effect times its distance from the DRG's mean. What the DRG
    itself contributes is the same story for all its stays, so it is part of the base value.
    """

    def __init__(self, model: Model, stays: int) -> None:
        self._column_features = model.design.features
        self._effects = np.zeros((model.fold_count, len(model.design.features)))
        self._tree_features = np.full((model.fold_count, TREE_FEATURES), DRG)
        self._tree_values = np.zeros((stays, TREE_FEATURES))
        self._base = np.zeros(stays)

    def add(self, fold: int, part: FoldModel, rows: Array, inputs: Array) -> None:
        values, count = part.centre.shap_values(inputs), len(part.inputs.features)
        self._effects[fold] = part.effects
        self._tree_features[fold, :count] = part.inputs.features
        self._tree_values[rows, :count] = values[:, :count]
        self._base[rows] = values[:, count:].sum(axis=1) + part.calibration.shift

    def explain(
        self, matrix: sparse.csr_array, rows: Array, folds: Array
    ) -> tuple[Array, Array, Array]:
        """For one DRG's stays: the base values, the features that take part, and their values."""
        columns, width = matrix.indices.astype(np.intp), matrix.shape[1]
        is_used = np.zeros(width, bool)
        is_used[columns] = True
        used = np.flatnonzero(is_used)
        features = np.union1d(self._column_features[used], self._tree_features)
        places = np.zeros(width, np.int32)
        places[used] = np.searchsorted(features, self._column_features[used])

        effects = self._effects.take(columns + (folds * width).repeat(np.diff(matrix.indptr)))
        effects *= matrix.data
        by_feature = (effects, places.take(columns), matrix.indptr)
        values = sparse.csr_array(by_feature, shape=(len(rows), len(features))).toarray()
        means = np.bincount(columns, matrix.data, width)[used] / len(rows)
        usual = np.array(
            [np.bincount(places[used], fold[used] * means, len(features)) for fold in self._effects]
        )
        values -= usual[folds]

        tree_places = np.searchsorted(features, self._tree_features)[folds]
        values[np.arange(len(rows))[:, None], tree_places] += self._tree_values[rows]
        # Sorting puts the DRG's own column first.
        base = self._base[rows] + usual.sum(axis=1)[folds] + values[:, 0]
        return base, features[1:], values[:, 1:]
