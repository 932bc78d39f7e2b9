"""The default method: every stay's interval comes from models that never saw that patient."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from costvar.intervals.conformal import Calibration, Raw
from costvar.intervals.design import Design
from costvar.intervals.linear import LinearFit, Task, Training, TreeInputs
from costvar.intervals.stays import Array, Stays, settled
from costvar.intervals.trees import Halves, Twins

TREE_FEATURES = 16
CLIP = 2.5  # In mean absolute errors: how hard one stay may pull the centre's trees.
# The centre's trees are explained, which costs more than growing them, so they are few.
EXPLAINED = {"num_iterations": 10, "learning_rate": 0.35, "feature_fraction": 0.6}
MOST_EXTRA_VARIANCE = 0.2
TEN_FOLDS_UP_TO = 12_000  # Stays, counted once in each system. Small inputs gain from more folds.


@dataclass
class FoldModel:
    """All that scores one fold in one DRG system."""

    effects: Array
    inputs: TreeInputs
    centre: Twins
    below: Twins
    above: Twins
    calibration: Calibration

    def bounds(self, linear: Array, inputs: Array, drgs: Array) -> tuple[Array, Array, Array]:
        """The lower bound, the median and the upper bound of log cost."""
        centre = linear + self.centre.predict(inputs)
        raw = Raw(centre, self.below.predict(inputs), self.above.predict(inputs))
        return self.calibration.bounds(raw, drgs)


@dataclass
class Model:
    design: Design
    fold_count: int
    systems: dict[str, dict[int, FoldModel]]


def fit(stays: Stays, coverage: float, seed: int) -> tuple[Model, sparse.csc_array]:
    """The model, and these stays' matrix. The DRG systems share it, and one run of the solver."""
    names = sorted(stays.cohorts["drg_system"].unique())
    design = Design(names, is_state_only=False)
    matrix = design.learn(stays)
    log_cost = np.log(settled(stays.table["cost"]))
    tasks = [Task(log_cost, stays.drgs(system) > 0, system) for system in names]
    is_small = sum(task.known.sum() for task in tasks) <= TEN_FOLDS_UP_TO
    training = Training(stays, design, matrix, 10 if is_small else 5)
    is_large = np.bincount(stays.cohorts["cohort_id"], stays.cohorts["is_large"]) > 0
    systems = {
        task.system: {
            fold: _fit_fold(training, task, linear, fold, is_large, coverage, seed)
            for fold in training.folds.scorable(task.known)
        }
        for task, linear in zip(tasks, training.regress(tasks), strict=True)
    }
    return Model(design, training.folds.count, systems), matrix


def _fit_fold(
    training: Training,
    task: Task,
    linear: LinearFit,
    fold: int,
    is_large: Array,
    coverage: float,
    seed: int,
) -> FoldModel:
    rows = task.known & (training.folds.fold != fold)
    drgs, half = training.stays.drgs(task.system)[rows], training.folds.half[rows]
    effects, centre = linear.effects[:, fold], linear.held_out[rows, fold]
    features = training.strongest(effects, TREE_FEATURES)
    layout = TreeInputs(training.stays, features, centre, drgs)
    inputs = layout.of(training.stays, rows, drgs, centre)

    errors = task.target[rows] - centre
    limit = CLIP * np.abs(errors).mean()
    halves = Halves(inputs, layout.categories, half, seed)
    features_and_drg = [list(range(len(features) + 1))]
    trees, correction = halves.correction(
        np.clip(errors, -limit, limit), interaction_constraints=features_and_drg, **EXPLAINED
    )
    centre, errors = centre + correction, errors - correction

    below, reach_below = halves.quantile(-errors, (1 + coverage) / 2)
    above, reach_above = halves.quantile(errors, (1 + coverage) / 2)

    # These errors come from a ridge with one fold less, and one booster of each pair, so they are
    # wider than the scoring model's will be. The excess is the variance between those models.
    own = linear.held_out[task.known & ~rows]
    gaps = np.delete(own, fold, axis=1) - own[:, [fold]]
    extra = np.sum(gaps**2) / max(gaps.size, 1) + trees.extra_variance(inputs)
    extra += (below.extra_variance(inputs) + above.extra_variance(inputs)) / 2
    errors *= np.sqrt(1 - min(extra / (np.mean(errors**2) + 1e-12), MOST_EXTRA_VARIANCE))

    raw = Raw(centre, reach_below, reach_above)
    calibration = Calibration(raw, errors, drgs, is_large, coverage)
    return FoldModel(effects, layout, trees, below, above, calibration)
