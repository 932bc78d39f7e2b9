"""Ratios of observed to expected: whether owners differ, and by how much beyond chance.

Practices and `variation` both shrink here, and both control false discoveries here.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import stats
from scipy.special import chdtrc, gammaincc

Array = NDArray[Any]
Flags = NDArray[np.bool_]
Index = NDArray[np.intp]
Z = float(stats.norm.isf(0.025))


def ratio(top: NDArray | float, bottom: NDArray | float, otherwise: float = 0.0) -> Array:
    """top / bottom, and `otherwise` where bottom is not positive."""
    result = np.full(np.broadcast(top, bottom).shape, otherwise, dtype=float)
    return np.divide(top, bottom, out=result, where=np.greater(bottom, 1e-12))


def q_values(p_values: Array) -> Array:
    """Benjamini and Hochberg's adjusted p-values. A NaN is no test, and stays NaN."""
    tested = np.isfinite(p_values)
    result = np.full(len(p_values), np.nan)
    result[tested] = stats.false_discovery_control(p_values[tested].clip(0, 1))
    return result


def scatter_p(gaps: Array, squares: Array, fourths: Array, bias: Array, noise: Array) -> Array:
    """The chance of such scatter if no owner differs by more than the variance `bias`.

    Each owner is a row, with the sums of their stays' residuals, squares and fourth powers. Only
    products of two stays' residuals count, so no one stay can make a habit. `noise` sets weights.
    """
    weights = ratio(1, noise + bias)
    excess = (weights * (gaps**2 - squares - bias)).sum(axis=0)
    variances = 2 * weights**2 * (np.maximum((squares + bias) ** 2 - fourths, 0))
    variance = np.where(variances.sum(axis=0) > 0, variances.sum(axis=0), np.nan)
    # A chi-square with the statistic's skew.
    degrees = variance**3 / (variances**1.5).sum(axis=0) ** 2
    return chdtrc(degrees, np.maximum(degrees + excess * np.sqrt(2 * degrees / variance), 0))


def real_variance(gaps: Array, expected: Array, noise: Array) -> tuple[float, float]:
    """The variance of owners' true ratios, from their excess scatter, and its standard error."""
    variance, weights = 0.0, np.zeros(len(gaps))
    for _ in range(8):
        weights = ratio(expected, noise + max(variance, 1e-3) * expected**2) ** 2
        variance = max(float(ratio(weights @ (gaps**2 - noise), weights @ expected**2)), 0)
    return variance, float(np.sqrt(ratio(2, weights @ expected**2)))


@dataclass(frozen=True)
class Ratios:
    """Each owner's ratio of true to expected, as a gamma distribution."""

    shape: Array
    rate: Array

    @classmethod
    def shrunk(cls, gaps: Array, expected: Array, noise: Array, variance: float) -> "Ratios":
        """(O/phi + 1/tau²) / (E/phi + 1/tau²), where phi is the noise for each unit expected."""
        prior, precision = 1 / max(variance, 1e-8), ratio(expected, noise + 1e-9 * expected**2)
        observed = np.maximum(expected + gaps, 0)
        return cls(observed * precision + prior, expected * precision + prior)

    @property
    def mean(self) -> Array:
        return self.shape / self.rate

    @property
    def error(self) -> Array:
        return np.sqrt(self.shape) / self.rate

    def times(self, factor: Array) -> "Ratios":
        return Ratios(self.shape, self.rate / np.maximum(factor, 1e-6))

    def beyond_one(self, is_above: bool) -> tuple[Array, Array]:
        """The mean and the variance of how far each ratio lies above 1, or below it."""
        tails = [gammaincc(self.shape + power, self.rate) for power in range(3)]
        chance, first, second = (tail if is_above else 1 - tail for tail in tails)
        first, second = first * self.mean, second * (self.mean**2 + self.error**2)
        return np.abs(first - chance), np.maximum(
            second - 2 * first + chance - (first - chance) ** 2, 0
        )
