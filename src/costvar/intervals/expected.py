"""Expected cost and days: means from the patient's state alone, by models that never saw them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from costvar.intervals.design import Design
from costvar.intervals.folds import Folds
from costvar.intervals.linear import LinearFit, Task, Training, TreeInputs, by_fold
from costvar.intervals.stays import Array, Stays, settled
from costvar.intervals.trees import Halves, Twins

FOLDS = 5
TREE_FEATURES = 24
BORROWED_STAYS = 20  # A family with this many training stays gets half of its own scale.
SHORTEST_DAYS = 0.25  # Only for taking logarithms: a same-day stay still counts as it is given.
# Trees could tell that a rarer test was sent, and that is partly a provider's habit.
ROUTINE_SHARE = 0.8


@dataclass
class Mean:
    """One fold's mean: a log-linear model, times a correction by trees, times a family's scale."""

    effects: Array
    inputs: TreeInputs
    trees: Twins
    pooled_scale: float
    family_scales: pd.Series

    def predict(self, stays: Stays, rows: Array, linear: Array) -> Array:
        families = stays.families[rows]
        inputs = self.inputs.of(stays, rows, families, linear)
        scales = self.family_scales.reindex(families, fill_value=1.0).to_numpy()
        return _corrected(linear, self.trees.predict(inputs)) * scales * self.pooled_scale


@dataclass
class Model:
    design: Design
    outcomes: dict[str, dict[int, Mean]]


def fit(stays: Stays, seed: int) -> tuple[Model, sparse.csc_array]:
    """The model, and these stays' matrix. `stays` must hold only state features."""
    design = Design([], is_state_only=True)
    matrix = design.learn(stays)
    training = Training(stays, design, matrix, FOLDS)
    cost, days = settled(stays.table["cost"]), settled(stays.table["days"])
    outcomes = {"cost": cost, "days": days}
    tasks = [
        Task(np.log(cost), cost > 0),
        Task(np.log(np.fmax(days, SHORTEST_DAYS)), days >= 0),
    ]
    shares = np.array([len(stays.recorded(place)[0]) for place in range(len(stays.features))])
    is_test = (stays.features["domain"] == "measurement").to_numpy(bool)
    for_trees = ~is_test | (shares >= ROUTINE_SHARE * len(stays))
    means = {
        name: {
            fold: _fit_mean(training, outcomes[name], task.known, linear, fold, for_trees, seed)
            for fold in training.folds.scorable(task.known)
        }
        for name, task, linear in zip(outcomes, tasks, training.regress(tasks), strict=True)
    }
    return Model(design, means), matrix


def predict(model: Model, matrix: sparse.csc_array, stays: Stays) -> pd.DataFrame:
    """One row per stay: `stay_id`, `fold`, and its expected `cost` and `days`."""
    folds = Folds(stays, FOLDS).fold
    table = pd.DataFrame({"stay_id": stays.table["stay_id"], "fold": folds})
    for name, means in model.outcomes.items():
        expected = np.full(len(stays), np.nan)
        linear = by_fold(matrix, folds, {fold: mean.effects for fold, mean in means.items()})
        for fold, mean in means.items():
            rows = np.flatnonzero(folds == fold)
            expected[rows] = mean.predict(stays, rows, linear[rows])
        table[name] = expected
    return table.sort_values("stay_id", ignore_index=True)


def _fit_mean(
    training: Training,
    outcome: Array,
    known: Array,
    linear: LinearFit,
    fold: int,
    for_trees: Array,
    seed: int,
) -> Mean:
    rows = known & (training.folds.fold != fold)
    effects, centre = linear.effects[:, fold], linear.held_out[rows, fold]
    families, observed = training.stays.families[rows], outcome[rows]
    features = training.strongest(effects, TREE_FEATURES, for_trees)
    layout = TreeInputs(training.stays, features, centre, families)
    inputs = layout.of(training.stays, rows, families, centre)

    # The exponential of a mean log falls short of the mean, and most where costs vary most.
    ratios = observed / np.exp(centre)
    ratios = np.minimum(ratios, np.quantile(ratios, 0.995))
    halves = Halves(inputs, layout.categories, training.folds.half[rows], seed)
    trees, correction = halves.correction(ratios / (ratios.mean() + 1e-12) - 1)

    stays = pd.DataFrame({"observed": observed, "expected": _corrected(centre, correction)})
    totals = stays.assign(stays=1).groupby(families).sum()
    pooled = observed.sum() / totals["expected"].sum()
    own = totals["observed"] / (totals["expected"] * pooled + 1e-12)
    scales = (own * totals["stays"] + BORROWED_STAYS) / (totals["stays"] + BORROWED_STAYS)
    return Mean(
        effects, layout, trees, observed.sum() / (totals["expected"] * scales).sum(), scales
    )


def _corrected(linear: Array, correction: Array) -> Array:
    return np.exp(linear) * np.maximum(1 + correction, 0.25)
