"""Conformalizes raw bounds, one tail at a time, on the errors of held-out stays.

MAPIE calibrates the whole pool of stays. On top of that, each tail gets an offset for each DRG and
each fifth of predicted cost, shrunk toward the pool's.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from mapie.regression import ConformalizedQuantileRegressor
from sklearn.dummy import DummyRegressor

from costvar.intervals.stays import Array

BORROWED_STAYS = 60  # A group with this many calibration stays gets half of its own offset.
FIFTHS = np.array([0.2, 0.4, 0.6, 0.8])
# A stay's rank among a few others depends on whether it is one of them, so it would be calibrated
# in one fifth and scored in another. The stays of such DRGs form a sixth group.
RANKED_STAYS, UNRANKED = 10, 5


class Raw(NamedTuple):
    """Log cost before calibration: a centre, and how far each tail reaches from it."""

    centre: Array
    below: Array
    above: Array


class Calibration:
    """One fold's calibration in one DRG system."""

    def __init__(
        self, raw: Raw, errors: Array, drgs: Array, is_large: Array, coverage: float
    ) -> None:
        """`errors` are log cost less the centre. `is_large` is indexed by DRG number, from 1."""
        count = len(is_large)
        self._pools = np.arange(count) * is_large  # The small DRGs share pool 0.
        cuts = pd.Series(raw.centre).groupby(drgs).quantile(FIFTHS).unstack()
        is_ranked = np.bincount(drgs, minlength=count) >= RANKED_STAYS
        self._cuts = np.where(is_ranked[:, None], cuts.reindex(range(count)), np.nan)
        groupings = [(self._fifths(raw.centre, drgs), UNRANKED + 1), (self._pools[drgs], count)]
        self.shift = float(np.median(errors))
        self._below, self._above = (
            tail_offsets(scores, groupings, coverage)
            for scores in (-errors - raw.below, errors - raw.above)
        )

    def bounds(self, raw: Raw, drgs: Array) -> tuple[Array, Array, Array]:
        """The lower bound, the median and the upper bound of log cost."""
        drgs = drgs * (drgs < len(self._pools))  # A rare DRG may be missing from a training sample.
        fifths, pools = self._fifths(raw.centre, drgs), self._pools[drgs]
        median = raw.centre + self.shift
        lower = raw.centre - raw.below - self._below[0][fifths] - self._below[1][pools]
        upper = raw.centre + raw.above + self._above[0][fifths] + self._above[1][pools]
        return np.minimum(lower, median), median, np.maximum(upper, median)

    def _fifths(self, centre: Array, drgs: Array) -> Array:
        cuts = self._cuts[drgs]
        return np.where(np.isnan(cuts[:, 0]), UNRANKED, (centre[:, None] > cuts).sum(axis=1))


def tail_offsets(scores: Array, groupings: list[tuple[Array, int]], coverage: float) -> list[Array]:
    """An offset for each group of each grouping. Their sum leaves out one tail's share."""
    everyone, level = np.zeros(len(scores), int), (1 + coverage) / 2
    pooled = _pooled_offset(scores, coverage)
    left, offsets = scores - pooled, []
    for groups, count in groupings:
        sizes = np.bincount(groups, minlength=count)
        trust = sizes / (sizes + BORROWED_STAYS)
        offsets.append(_conformal_quantiles(left, groups, count, level) * trust)
        left = left - offsets[-1][groups]
    offsets[0] += pooled + _conformal_quantiles(left, everyone, 1, level)
    return offsets


def _pooled_offset(scores: Array, coverage: float) -> float:
    """How far MAPIE moves the upper bound. Scores are measured from that bound, so it lies at 0."""
    if len(scores) <= max(2 / (1 - coverage), 1 / coverage):  # MAPIE refuses so few.
        return scores.max()
    nothing = np.zeros((len(scores), 1))
    bound = DummyRegressor(strategy="constant", constant=0.0).fit(nothing, scores)
    mapie = ConformalizedQuantileRegressor([bound] * 3, coverage, prefit=True)
    return mapie.conformalize(nothing, scores).predict_interval(nothing[:1])[1][0, 1, 0]


def _conformal_quantiles(scores: Array, groups: Array, count: int, level: float) -> Array:
    """Each group's ceil((n + 1) x level)-th smallest score, or its largest. 0 if it has none."""
    sizes = np.bincount(groups, minlength=count)
    ranks = np.minimum(np.ceil((sizes + 1) * level - 1e-9).astype(int), sizes)
    order = np.argsort(scores)
    narrow = groups.astype(np.min_scalar_type(count))  # Sorts by radix.
    ordered = scores[order[np.argsort(narrow[order], kind="stable")]]
    return np.where(sizes > 0, ordered[np.cumsum(sizes) - sizes + ranks - 1], 0)
