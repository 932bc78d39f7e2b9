"""The first pass of `scan`: every outcome, dividing period and lag against every simple term."""

import numpy as np

from costvar.panels.design import FEWEST_ENTITIES, Design
from costvar.panels.panel import Array, standardised, zero_filled
from costvar.panels.terms import MOST_PAIRED, sides, single_terms

SCREENED_CUTS = 3
BLOCK = 8  # features paired with the later ones at once


def screen(design: Design) -> Array:
    """Evidence in nats by dividing period, last unchanged period and outcome."""
    _, outcomes, entities = design.raw.shape
    known = ~np.isnan(design.raw)
    raw, adjusted = _unit(design.raw), _unit(design.adjusted)
    evidence = np.full((*design.timings.shape, outcomes), -np.inf)
    for dividing, allowed in enumerate(design.timings):
        means, cuts = design.means[dividing], design.cuts[dividing, :, :SCREENED_CUTS]
        columns = [part[allowed].reshape(-1, entities) for part in (raw, adjusted, known)]
        count = columns[2].sum(-1)
        singles = _nats(_single_correlations(single_terms(means, cuts), *columns), count)
        # Summing what stands out lets several weak features outweigh one lucky one.
        allowance = np.log(len(means) + 1)
        total = np.maximum(singles - 0.75 * allowance, 0.05 * singles).sum(0)
        if len(means) <= MOST_PAIRED:
            pairs = _nats(_pair_correlations(sides(means, cuts[:, :1]), raw[allowed]), count)
            total += np.maximum(pairs - 1.9 * allowance, 0).sum(0)
        total[count < FEWEST_ENTITIES] = -np.inf
        evidence[dividing, allowed] = total.reshape(-1, outcomes)
    return evidence


def _unit(changes: Array) -> Array:
    scaled = zero_filled(standardised(changes))
    return scaled / np.sqrt((scaled**2).sum(-1, keepdims=True) + 1e-3)


def _nats(squared_correlations: Array, count: Array) -> Array:
    return -count / 2 * np.log1p(-np.minimum(squared_correlations, 0.999))


def _single_correlations(terms: Array, raw: Array, adjusted: Array, known: Array) -> Array:
    """For each feature's best term, the smaller of its raw and adjusted squared correlations."""
    flat = terms.reshape(-1, terms.shape[-1])
    with_raw, with_adjusted = flat @ raw.T, flat @ adjusted.T
    agreed = np.minimum(with_raw**2, np.maximum(with_raw * with_adjusted, 0))
    squared = agreed / (flat**2 @ known.T.astype(np.float32) + 1e-3)
    return squared.reshape(*terms.shape[:2], -1).max(0)


def _pair_correlations(signs: Array, raw: Array) -> Array:
    """For each feature, the best squared correlation of its sign times a later feature's.

    This is most of the scan's arithmetic. Changes at neighbouring onsets are nearly the same, so
    each two are screened as one.
    """
    merged = _unit(np.add.reduceat(raw, np.arange(0, len(raw), 2)))
    best, entities = [], signs.shape[1]
    for first in range(0, len(signs), BLOCK):
        weighted = merged[:, :, None] * signs[first : first + BLOCK]
        sums = weighted.reshape(-1, entities) @ signs[first:].T
        best.append(np.triu(sums.reshape(*weighted.shape[:3], -1) ** 2, 1).max(-1) / entities)
    by_onset = np.concatenate(best, axis=-1)[np.arange(len(raw)) // 2]
    return by_onset.reshape(-1, len(signs)).T
