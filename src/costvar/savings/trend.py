"""Where use was heading before the start, and how sure that is.

The log of each month's observed over expected is a level, a slow drift, a season, a wobble and at
most one larger movement: a slope, a turn or a step. The forecast averages over all of these, each
by how well it explains the baseline. So a faint slope moves it little, but widens the interval.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np
from scipy.special import softmax

from costvar.opportunities.shrinkage import Array, ratio
from costvar.savings.record import Series

# Standard deviations on the log scale. A background has one of each of the first three.
DRIFTS = (0.005, 0.03)  # A year's steady drift, and as much again of slow wandering.
SEASONS, WOBBLES = (0.003, 0.1), (0.003, 0.02, 0.05, 0.1, 0.2)
SLOPE, TURN, STEP = 0.25, 0.4, 0.35  # The movements: a year's change, for the first two.
CARRY_OVER = (0.0, 0.6)  # How much of a month's wobble is still there in the next.
CHANCES = {"none": 0.45, "slope": 0.25, "turn": 0.15, "step": 0.15}
LASTING = 0.75  # Years that a rise must have lasted to be more than a run of bad months.


@dataclass(frozen=True)
class Forecast:
    """For each month asked for: observed over expected, and the covariance of its logarithm."""

    ratio: Array
    covariance: Array


def forecast(series: Series, months: Sequence[int], costlier: int = 1) -> Forecast:
    """`costlier` is 1 if more costs more, -1 if less does, and 0 if no change passes by itself."""
    observed, expected = np.array(series.observed), np.array(series.expected)
    level = float(ratio(observed.sum(), expected.sum()))
    if not level:
        return Forecast(np.zeros(len(months)), np.zeros((len(months), len(months))))
    is_seen = expected > 0
    past, future = ((np.array(each) - series.months[-1]) / 12 for each in (series.months, months))
    past, observed, expected = past[is_seen], observed[is_seen], level * expected[is_seen]
    logs = np.zeros(len(past))
    for wanted in (past, past, future):
        # A Poisson's working response, about the last estimate.
        fitted = expected * np.exp(logs)
        working = logs + observed / fitted - 1
        noise = series.dispersion / fitted + 1e-8
        logs, covariance = _average(past, working, noise, wanted, costlier)
    return Forecast(level * np.exp(logs), covariance)


def _average(
    past: Array, logs: Array, noise: Array, wanted: Array, costlier: int
) -> tuple[Array, Array]:
    """The mean and covariance at `wanted`, over every background (b) and movement (m)."""
    times, count = np.concatenate([past, wanted]), len(past)
    smooth, wobble, chances, shapes, if_costlier = _priors(tuple(times))
    kernels = smooth + wobble
    # A month of the baseline is shown without its own wobble.
    across = np.where(wanted[:, None] > 0, kernels[:, count:, :count], smooth[:, count:, :count])
    inverse = np.linalg.inv(kernels[:, :count, :count] + np.diag(noise))
    gain = across @ inverse
    spread = kernels[:, count:, count:] - gain @ across.transpose(0, 2, 1)

    seen, weighted = shapes[:, :count], inverse @ logs
    variance = 1 / (1 + np.einsum("mi,bij,mj->bm", seen, inverse, seen, optimize=True))
    size = variance * (weighted @ seen.T)
    fit = np.linalg.slogdet(inverse)[1] - weighted @ logs
    evidence = (fit[:, None] + size**2 / variance + np.log(variance)) / 2
    weights = softmax(evidence + np.log(chances))

    ahead = np.where((size * costlier > 0)[..., None], if_costlier[:, count:], shapes[:, count:])
    reach = ahead - (gain @ seen.T).transpose(0, 2, 1)
    means = (gain @ logs)[:, None] + reach * size[..., None]
    mean = np.tensordot(weights, means, 2)
    covariance = np.tensordot(weights.sum(axis=1), spread, 1)
    for vectors, share in ((reach, weights * variance), (means - mean, weights)):
        covariance += np.tensordot(vectors * share[..., None], vectors, ([0, 1], [0, 1]))
    return mean, covariance


@lru_cache(8)
def _priors(times: tuple[float, ...]) -> tuple[Array, ...]:
    return *_backgrounds(np.array(times), times[0]), *_movements(np.array(times), times[0])


def _backgrounds(times: Array, first: float) -> tuple[Array, Array]:
    """Covariances of all but the movement: the smooth part, and the wobble."""
    gap = np.abs(times[:, None] - times)
    slow = np.outer(times, times) + np.minimum.outer(times, times) - first
    yearly, smooth, wobble = np.cos(2 * np.pi * gap), [], []
    for drift, season, size, carried in product(DRIFTS, SEASONS, WOBBLES, CARRY_OVER):
        smooth.append(4 + drift**2 * slow + season**2 * yearly)
        wobble.append(size**2 * carried ** np.round(12 * gap))
    return np.array(smooth), np.array(wobble)


def _movements(times: Array, first: float) -> tuple[Array, Array, Array]:
    """Each movement's chance; its shape; and its shape if it is toward more cost.

    A fall goes on, since the initiative must not be credited with it. A rise of the last months is
    what draws a committee's eye, and would have passed. Only one as old as the baseline goes on.
    """
    is_past, onsets = times <= 0, np.arange(round(12 * first) + 2.5, 0) / 12
    found = [
        (CHANCES["none"], 0 * times, 0 * times),
        (CHANCES["slope"], SLOPE * times, SLOPE * times.clip(max=1)),
    ]
    for kind, starts in (("turn", onsets[:-3]), ("step", onsets)):
        for onset in starts:
            since = (times - onset).clip(0)
            shape = TURN * since if kind == "turn" else STEP * (since > 0)
            held = shape[is_past].max() * (onset < -LASTING)
            found.append((CHANCES[kind] / len(starts), shape, np.where(is_past, shape, held)))
    chances, shapes, if_costlier = map(np.array, zip(*found, strict=True))
    return chances, shapes, if_costlier
