"""The first stage of every cross-fitted model: a ridge regression for each fold."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from costvar.intervals import ridge
from costvar.intervals.conformal import RANKED_STAYS
from costvar.intervals.design import DRG, Design
from costvar.intervals.folds import Folds
from costvar.intervals.stays import Array, Stays


class Task(NamedTuple):
    """Something to predict: its values, the stays that have one, and the DRG system to use."""

    target: Array
    known: Array
    system: str = ""


class LinearFit(NamedTuple):
    """A column for each fold: the effects that score it, and held-out predictions of all stays."""

    effects: Array
    held_out: Array


class Training:
    """The stays that the models learn from."""

    def __init__(self, stays: Stays, design: Design, matrix: sparse.csc_array, folds: int) -> None:
        self.stays, self.design, self.folds = stays, design, Folds(stays, folds)
        self.columns = ridge.Columns(matrix, design)

    def regress(self, tasks: list[Task]) -> list[LinearFit]:
        """All tasks and folds in one run of the solver."""
        pairs = self.folds.without_pairs()
        hidden = np.column_stack([self.design.hidden_from(task.system) for task in tasks])
        effects, predictions = ridge.fit(
            self.design,
            self.columns,
            np.column_stack([task.target for task in tasks]).repeat(pairs.shape[1], axis=1),
            np.hstack([pairs & task.known[:, None] for task in tasks]),
            hidden.repeat(pairs.shape[1], axis=1),
        )
        by_task = (np.hsplit(columns, len(tasks)) for columns in (effects, predictions))
        return [
            LinearFit(self.folds.scoring(effects), self.folds.held_out(predictions))
            for effects, predictions in zip(*by_task, strict=True)
        ]

    def strongest(self, effects: Array, count: int, among: Array | None = None) -> Array:
        """The features that move the linear model most. Trees get only these, to stay quick."""
        own = self.design.features != DRG
        strength = np.bincount(
            self.design.features[own],
            (effects**2 * self.columns.variances)[own],
            len(self.stays.features),
        )
        order = np.argsort(-strength, kind="stable")
        return np.sort((order if among is None else order[among[order]])[:count])


def by_fold(matrix: sparse.sparray, folds: Array, effects: dict[int, Array]) -> Array:
    """Each row's prediction, from the effects of its own fold."""
    table = np.zeros((matrix.shape[1], 1 + max([folds.max(), *effects])))
    for fold, column in effects.items():
        table[:, fold] = column
    return (matrix @ table)[np.arange(len(folds)), folds]


class TreeInputs:
    """A few features, the stay's group, the ridge's prediction and its gap from the group's."""

    def __init__(self, stays: Stays, features: Array, linear: Array, groups: Array) -> None:
        self.features = features
        kinds = [*stays.features["kind"].to_numpy()[features], "category"]
        self.categories = [column for column, kind in enumerate(kinds) if kind == "category"]
        by_group = pd.Series(linear).groupby(groups)
        # In a small group, a training stay's gap would be from a mean that is largely its own.
        self._usual = by_group.mean()[by_group.size() >= RANKED_STAYS]

    def of(self, stays: Stays, rows: Array, groups: Array, linear: Array) -> Array:
        gaps = linear - self._usual.reindex(groups).to_numpy()
        return np.column_stack([stays.dense(self.features)[rows], groups, linear, gaps])
