"""Ridge regressions that learn their own penalties, many at a time.

Every array has a column for each fit. The fits share each pass over the design, which is where
the time goes, and nothing else: a fit never depends on a row outside its training set.
"""

import numpy as np
from scipy import sparse

from costvar.intervals.design import Design
from costvar.intervals.stays import Array

ROUNDS = 3
STEPS = 4
HUBER = 2.0  # In mean absolute residuals. A stay further out than this counts for less.
PRIOR_DEGREES = 4  # Of the Student prior, which lets a few columns of a block be large.
DENSE_FROM = 0.12  # A column this full is quicker to multiply with its zeros.
OVERSHOOT = 2  # Penalties creep toward their answer, so each round moves them further.
TINY = 1e-20


class Columns:
    """A design matrix, stored for quick products."""

    def __init__(self, matrix: sparse.csc_array, design: Design) -> None:
        is_dense = np.diff(matrix.indptr) > DENSE_FROM * matrix.shape[0]
        self._full, self._thin = np.flatnonzero(is_dense), np.flatnonzero(~is_dense)
        self._dense = matrix[:, self._full].toarray(order="F")
        self._sparse = matrix[:, self._thin].tocsr()
        squares = self.sums(np.ones((matrix.shape[0], 1), np.float32), squared=True)[:, 0]
        self.variances = squares / matrix.shape[0] - (matrix.sum(axis=0) / matrix.shape[0]) ** 2

        # Each other column's mean in each family, shrunk as the family's own effect is.
        self._families = design.families
        members = matrix[:, self._families]
        totals = (matrix.T @ members).tocoo()
        totals.data[np.isin(totals.row, self._families)] = 0
        sizes = np.diff(members.indptr) + design.penalties[self._families]
        self._means = sparse.csr_array(totals / sizes, dtype=np.float32)
        between = (totals * self._means).sum(axis=1) / (squares + TINY)
        self.share_within_families = (1 - between[:, None]).clip(0).astype(np.float32)

    def times(self, effects: Array) -> Array:
        return self._dense @ effects[self._full] + self._sparse @ effects[self._thin]

    def sums(self, weights: Array, *, squared: bool = False) -> Array:
        """Each column's weighted sum, or weighted sum of squares."""
        totals = np.empty((len(self._full) + len(self._thin), weights.shape[1]), np.float32)
        for places, part in (self._full, self._dense), (self._thin, self._sparse):
            totals[places] = (part**2 if squared else part).T @ weights
        return totals

    def precondition(self, gradient: Array, scaling: Array) -> Array:
        """The step that each column would take alone, were it centred within each family.

        Most of what columns have in common is their family's level, so this more than halves the
        steps that the solver needs.
        """
        step = (gradient - self._means @ gradient[self._families]) * scaling
        step[self._families] -= self._means.T @ step
        return step


def fit(
    design: Design, columns: Columns, target: Array, trains: Array, hidden: Array
) -> tuple[Array, Array]:
    """Each fit's effects and its predictions for every row.

    A fit learns `target` from the rows in `trains`, without the design's `hidden` columns.
    """
    stays = np.maximum(trains.sum(axis=0), 1)
    level = (target * trains).sum(axis=0) / stays
    residuals = ((target - level) * trains).astype(np.float32)
    weights = trains.astype(np.float32)
    information = columns.sums(weights, squared=True) * ~hidden
    within = information * columns.share_within_families
    blocks = sparse.csr_array(
        (np.ones(len(hidden), np.float32), (design.blocks, np.arange(len(hidden))))
    )
    penalties = np.tile(design.penalties[:, None], trains.shape[1]).astype(np.float32)
    block_penalties = (blocks @ penalties) / np.maximum(blocks.sum(axis=1), 1)[:, None]
    effects = np.zeros_like(penalties)
    for _ in range(ROUNDS):
        _descend(columns, weights, penalties, ~hidden / (within + penalties), effects, residuals)
        size = np.abs(residuals) * trains
        limit = HUBER * size.sum(axis=0) / stays + TINY
        weights = (trains * limit / np.maximum(size, limit)).astype(np.float32)
        noise = ((weights * size**2).sum(axis=0) / stays + TINY).astype(np.float32)

        # MacKay's update: a penalty is the degrees of freedom used, over the effect they found.
        used, found = information / (information + penalties), effects**2 / noise
        change = (blocks @ used + 1) / (blocks @ (found * penalties) + 1)
        block_penalties = np.clip(block_penalties * change**OVERSHOOT, 0.01, 1e6).astype(np.float32)
        prior = (PRIOR_DEGREES / block_penalties)[design.blocks]
        penalties = (used + PRIOR_DEGREES) / (found + prior)
    _descend(columns, weights, penalties, ~hidden / (within + penalties), effects, residuals)
    predictions, effects = columns.times(effects) + level, effects.astype(float)
    effects[0] += level
    return effects, predictions


def _descend(
    columns: Columns,
    weights: Array,
    penalties: Array,
    scaling: Array,
    effects: Array,
    residuals: Array,
) -> None:
    """Preconditioned conjugate gradient steps, which update `effects` and `residuals` in place."""
    direction = np.zeros_like(effects)
    previous: Array = np.ones(effects.shape[1], np.float32)
    for _ in range(STEPS):
        gradient = columns.sums(weights * residuals) - penalties * effects
        scaled = columns.precondition(gradient, scaling)
        progress = _dot(gradient, scaled)
        direction *= progress / previous
        direction += scaled
        change = columns.times(direction)
        curvature = _dot(change, weights * change) + _dot(direction, penalties * direction)
        step = progress / (curvature + TINY)
        effects += step * direction
        residuals -= step * change
        previous = progress + TINY


def _dot(left: Array, right: Array) -> Array:
    return np.einsum("ij,ij->j", left, right)
