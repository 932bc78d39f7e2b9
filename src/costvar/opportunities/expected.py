"""Expected use: a quasi-Poisson regression with an intercept for each group of like patients."""

from dataclasses import dataclass

import numpy as np

from costvar.opportunities.shrinkage import Array, Index, ratio
from costvar.opportunities.stays import members_of, sums


def raked(expected: Array, observed: Array, *factors: Index) -> Array:
    """`expected`, scaled to the observed total in each group of each factor in turn."""
    for groups in factors:
        expected = (
            expected * ratio(np.bincount(groups, observed), np.bincount(groups, expected))[groups]
        )
    return expected


@dataclass(frozen=True)
class Fit:
    expected: Array
    slopes: Array


def fit(observed: Array, groups: Index, covariates: Array) -> Fit:
    """Newton's method, with the intercepts solved for exactly at each step."""
    members, totals = members_of(groups), np.bincount(groups, observed)
    covariates = covariates - np.ones(len(groups)) @ covariates / max(len(groups), 1)
    # A ridge worth one stay keeps a covariate that few stays have from running away.
    ridge = np.eye(covariates.shape[1]) * float(ratio(observed @ observed, observed.sum())) / 2
    slopes = np.zeros(len(ridge))
    expected = sums(groups, observed) / np.bincount(groups)[groups]
    for _ in range(12):
        weighted = covariates * expected[:, None]
        by_group = members @ weighted
        curvature = weighted.T @ covariates - by_group.T @ (by_group * ratio(1, totals)[:, None])
        gradient = covariates.T @ (observed - expected) - ridge @ slopes
        step = np.linalg.lstsq(curvature + ridge, gradient, rcond=1e-10)[0]
        if step @ gradient <= 0.2 * ridge.max(initial=0):
            break
        moved = np.sqrt(float(ratio(step @ curvature @ step, totals.sum())))
        slopes += step / max(moved, 1)
        expected = raked(np.exp((covariates @ slopes).clip(-20, 20)), observed, groups)
    return Fit(expected, slopes)
