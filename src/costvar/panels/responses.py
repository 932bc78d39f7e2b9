"""Two ways for a change to follow a weighted sum of terms, on one scale of likelihood."""

from dataclasses import dataclass

import numpy as np

from costvar.panels.panel import Array

# The prior variance of a weight in a switch. It keeps a perfect rule's weights finite.
WEIGHT_VARIANCE = 25.0
LEAST_VARIANCE = 1e-3
EXCEPTIONS = 0.05  # the share of entities that ignore a switch


@dataclass(frozen=True)
class Proportional:
    """The change is proportional to the sum: least squares."""

    weights: Array
    variance: float
    likelihood: float
    gradient: Array  # of each entity's log likelihood in its sum
    information: Array

    def refit(self, terms: Array, change: Array, start: Array) -> "Proportional":
        return proportional(terms, change)

    def pointwise(self, total: Array, change: Array) -> Array:
        return -((change - total) ** 2) / (2 * self.variance)


def proportional(terms: Array, change: Array) -> Proportional:
    """Fit terms by entity; the first term is the constant."""
    entities = len(change)
    weights = np.linalg.solve(terms @ terms.T + 1e-6 * np.eye(len(terms)), terms @ change)
    residual = change - weights @ terms
    variance = residual @ residual / max(entities - len(terms), 1) + LEAST_VARIANCE
    likelihood = -entities / 2 * (np.log(variance) + 1)
    information = np.full(entities, 1 / variance)
    return Proportional(weights, variance, likelihood, residual / variance, information)


@dataclass(frozen=True)
class Switch:
    """The change is one of two sizes, and the sum decides which, but for a share of exceptions.

    On lines this is a threshold on a score; on steps it is AND, OR or "at least m of k". Its sharp
    edge is what tells one dividing period from the next when features move slowly.
    """

    weights: Array
    sizes: Array  # the low change and the high
    variance: float
    likelihood: float
    gradient: Array
    information: Array

    def refit(self, terms: Array, change: Array, start: Array) -> "Switch":
        return _climb(terms, change, start, self.sizes, self.variance)

    def pointwise(self, total: Array, change: Array) -> Array:
        if_low, if_high = _densities(change, self.sizes, self.variance)
        return np.log(if_low + _chance(total) * (if_high - if_low))


def switch(terms: Array, change: Array) -> Switch:
    """Fit from scratch, starting at the best split of the changes and the least-squares weights."""
    is_high = change > best_split(change, change)
    start = proportional(terms, 8 * (is_high - 0.5)).weights
    return _climb(terms, change, start, *_sizes(change, is_high))


def best_split(score: Array, change: Array) -> float:
    """The score above which the mean change differs most from the rest, by sum of squares."""
    order = np.argsort(score, kind="stable")
    ranked, below = score[order], np.arange(1, len(score))
    between = np.cumsum(change[order] - change.mean())[:-1] ** 2 / (below * below[::-1])
    best = np.argmax(np.where(np.diff(ranked) > 0, between, -1))
    return float(ranked[best] + ranked[best + 1]) / 2


def _chance(total: Array) -> Array:
    return 0.5 + (0.5 - EXCEPTIONS) * np.tanh(total / 2)


def _densities(change: Array, sizes: Array, variance: float) -> Array:
    return np.exp((change - sizes[:, None]) ** 2 * (-0.5 / variance)) + 1e-12


def _sizes(change: Array, is_high: Array) -> tuple[Array, float]:
    """The two mean changes and the variance about them, from each entity's chance of being high."""
    shares = np.array([1 - is_high, is_high])
    sizes = shares @ change / (shares.sum(-1) + 1e-9)
    return sizes, (change @ change - shares.sum(-1) @ sizes**2) / len(change) + LEAST_VARIANCE


def _climb(terms: Array, change: Array, weights: Array, sizes: Array, variance: float) -> Switch:
    """Fisher scoring for the weights, with a step of EM for the rest; halve a step that falls."""
    prior = np.eye(len(terms)) / WEIGHT_VARIANCE
    prior[0, 0] /= 100
    best = None
    for _ in range(20):
        if_low, if_high = _densities(change, sizes, variance)
        chance, pull = _chance(weights @ terms), prior @ weights
        density = if_low + chance * (if_high - if_low)
        likelihood = np.log(density).sum() - (len(change) * np.log(variance) + weights @ pull) / 2
        if best and abs(likelihood - best.likelihood) < 0.1:
            break
        if best and likelihood < best.likelihood:
            weights = (weights + best.weights) / 2
            continue
        is_high, spread = chance * if_high / density, chance * (1 - chance)
        slope = (chance - EXCEPTIONS) * (1 - EXCEPTIONS - chance) / (1 - 2 * EXCEPTIONS) / spread
        gradient, information = (is_high - chance) * slope, slope**2 * spread
        best = Switch(weights, sizes, variance, likelihood, gradient, information)
        curvature = (terms * information) @ terms.T + prior
        weights = weights + np.linalg.solve(curvature, terms @ gradient - pull)
        sizes, variance = _sizes(change, is_high)
    assert best
    return best


Response = Proportional | Switch
