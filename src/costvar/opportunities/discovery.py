"""Allowing for the many exposures that are tested, and for having picked the winners."""

import numpy as np
import pandas as pd
from scipy.special import log_ndtr, ndtri
from scipy.stats import false_discovery_control

from costvar.opportunities.regression import Array, Flags, ratio


def q_values(p_values: Array, among: Flags) -> Array:
    """Benjamini and Hochberg's adjusted p-values among some tests; NaN for the rest."""
    tested = np.flatnonzero(among & np.isfinite(p_values))
    result = np.full(len(p_values), np.nan)
    result[tested] = false_discovery_control(p_values[tested].clip(max=1))
    return result


def weights_from_other_families(p_values: Array, codes: pd.Series, among: Flags) -> Array:
    """More of the error budget for an exposure that is costly elsewhere. The weights average 1."""
    tested, hit = among.astype(float), (among & (p_values < 0.005)).astype(float)
    tests, hits = (
        pd.Series(own).groupby(codes.to_numpy()).transform("sum").to_numpy() - own
        for own in (tested, hit)
    )
    weights = 1 + 15 * hits / (tests + 2)
    return weights / (weights[among].mean() if among.any() else 1)


def share_after_selection(p_values: Array, threshold: float) -> Array:
    """The share of each effect to believe, given that it was reported for passing a threshold.

    It is the true size at which half of the effects that pass would look larger than this one.
    """
    z = -ndtri(np.clip(np.nan_to_num(p_values, nan=1), 1e-300, 1) / 2)
    low, high = np.zeros_like(z), z
    for _ in range(40):
        middle = (low + high) / 2
        too_high = log_ndtr(middle - z) - log_ndtr(middle + ndtri(threshold / 2)) > np.log(0.5)
        low, high = np.where(too_high, low, middle), np.where(too_high, middle, high)
    return ratio(low, z)
