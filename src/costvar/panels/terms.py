"""The pieces that rules are made of, and what each costs in evidence."""

from collections.abc import Sequence
from math import lgamma, log
from typing import NamedTuple

import numpy as np

from costvar.panels.panel import Array, zero_filled

# A mean this many standard deviations out counts as no further, so no entity makes a finding alone.
FARTHEST = 4.0
# Prices in nats, on top of the logarithm of the number of features for each one used.
ENTRY_PRICE = 3.0  # for a term
CUT_PRICE = 2.0  # for a cut off the median
SIDE_PRICE = 1.0  # for the direction of a condition in an AND
REUSE_PRICE = 2.0  # for a feature's second term
# Pairs grow with the square of the features, so a wider panel is searched without them.
MOST_PAIRED = 500


class Term(NamedTuple):
    """A line (one feature, no cut), a step (one of each), a pair (two of each) or an AND.

    A step is +1 above its cut and -1 below, and a pair is the product of two steps. An AND is +1
    when each step equals its entry in `wanted`, and -1 when any is the opposite. Where a missing
    value leaves a term open it is 0: that entity votes neither way.
    """

    features: tuple[int, ...]
    cuts: tuple[float, ...] = ()
    wanted: tuple[int, ...] = ()

    def values(self, means: Array) -> Array:
        if not self.cuts:
            return lines(means[self.features[0]])
        steps = sides(means[list(self.features)], np.array(self.cuts, np.float32)[:, None])
        return (steps.T * self.wanted).min(-1) if self.wanted else steps.prod(0)

    def with_cut(self, place: int, cut: float) -> "Term":
        return self._replace(cuts=(*self.cuts[:place], cut, *self.cuts[place + 1 :]))


def lines(means: Array) -> Array:
    return zero_filled(np.clip(means, -FARTHEST, FARTHEST))


def sides(means: Array, cuts: Array | float) -> Array:
    return ((means > cuts).view(np.int8) - (means <= cuts).view(np.int8)).astype(np.float32)


def single_terms(means: Array, cuts: Array) -> Array:
    """Each feature's line and then its steps, centred, by kind, feature and entity."""
    known = ~np.isnan(means)
    terms = np.concatenate([lines(means)[None], sides(means, cuts.T[:, :, None])])
    terms -= terms.sum(-1, keepdims=True) / np.maximum(known.sum(-1, dtype=np.float32), 1)[:, None]
    return terms if known.all() else terms * known


def features_of(terms: Sequence[Term]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(feature for term in terms for feature in term.features))


def price(terms: Sequence[Term], medians: Array) -> float:
    """An extended BIC: a rule pays for each weight, and for each choice that the search made."""
    moved = sum(
        cut != medians[feature]
        for term in terms
        for feature, cut in zip(term.features, term.cuts, strict=False)
    )
    features = len(features_of(terms))
    reused = sum(len(term.features) for term in terms) - features
    return float(
        ENTRY_PRICE * len(terms)
        + log(len(medians)) * features
        + CUT_PRICE * moved
        + SIDE_PRICE * sum(len(term.wanted) for term in terms)
        - sum(lgamma(len(term.wanted) + 1) for term in terms)  # an AND is one rule in any order
        + REUSE_PRICE * reused
    )
