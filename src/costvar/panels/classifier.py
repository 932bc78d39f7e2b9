"""The classifier that gives a genome of `gamet` its fitness.

It sees only the genome's features. From them it makes lines, steps and products of two signs, ranks
these by how well each alone predicts the change, and keeps the leading few: as a weighted sum or as
an AND, whichever has more merit. Merit is the gain in log likelihood less the price of the terms,
so a feature that adds only noise lowers it, and is left out.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from costvar.panels.design import FEWEST_ENTITIES, Design, as_searched
from costvar.panels.panel import Array, running_means, standardised, within_groups, zero_filled
from costvar.panels.stepwise import Setting
from costvar.panels.terms import CUT_PRICE, ENTRY_PRICE, SIDE_PRICE, Term, sides, single_terms

CUTS = 5
LEAST_NATS = 1.5  # that a feature must earn alone to be tried in company
RIDGE = 0.01  # keeps a term that repeats another from breaking the fit


class Fit(NamedTuple):
    """A weighted sum of terms, which rises with the change. The default predicts nothing."""

    merit: float = 0.0
    terms: tuple[Term, ...] = ()
    weights: tuple[float, ...] = ()

    def score(self, means: Array) -> Array:
        return np.array(self.weights) @ np.array([term.values(means) for term in self.terms])


class Classifier:
    """Fits any set of features to one outcome at one timing.

    `changes` are the paper's and the adjusted one, standardised. A rule earns only what it earns on
    both, or regression to the mean would be fit. `singles` are the correlations with them of every
    line and step, by kind and feature.
    """

    def __init__(
        self, design: Design, at: tuple[int, int, int], changes: Array, signs: Array, singles: Array
    ) -> None:
        self.design, self.at, self.signs, self.singles = design, at, signs, singles
        outcome, dividing, before = at
        self.means, self.cuts = design.means[dividing], design.cuts[dividing]
        self.pull = design.pull[before, outcome]
        self.changes, self.known = zero_filled(changes), ~np.isnan(changes[0])
        self.count, self.feature_price = int(self.known.sum()), float(np.log(len(signs)))
        nats = self._nats(singles**2)
        nats[2:] -= CUT_PRICE / 2
        self.kinds, self.step_kinds = nats.argmax(0), nats[1:].argmax(0) + 1
        self.alone = nats.max(0)
        self.fits: dict[tuple[tuple[int, ...], ...], Fit] = {(): Fit()}

    def fit(self, features: Array) -> Fit:
        """The best rule that these features allow."""
        ranked = self._ranked(features)
        if ranked not in self.fits:
            allowed = [used for used in ranked if self._barred.isdisjoint(used)]
            allowed = allowed[: self.count // FEWEST_ENTITIES]
            fits = [Fit(), *self._sums(allowed), *self._conjunctions(allowed)]
            self.fits[ranked] = max(fits, key=lambda fit: fit.merit)
        return self.fits[ranked]

    def _ranked(self, features: Array) -> tuple[tuple[int, ...], ...]:
        """The features and pairs worth trying, best first; none if all earn too little."""
        signs, price = self.signs[features], self.feature_price
        pairs = self._nats(((signs * self.changes[0]) @ signs.T / self.count) ** 2) - 2 * price
        gains: dict[tuple[int, ...], float] = {
            (features[a], features[b]): pairs[a, b] for a, b in np.argwhere(pairs > 0) if a < b
        }
        if not gains and self.alone[features].max(initial=0) < price + 1:
            return ()
        gains |= {(f,): self.alone[f] - price for f in features[self.alone[features] > LEAST_NATS]}
        return tuple(sorted(gains, key=lambda used: -gains[used]))

    @cached_property
    def _barred(self) -> set[int]:
        return set(np.flatnonzero(Setting(self.design, *self.at).regresses))

    def _sums(self, ranked: list[tuple[int, ...]]) -> Iterator[Fit]:
        """Least squares on the first term, the first two, and so on, from one factorisation."""
        if not ranked:
            return
        kinds = [1 if len(used) > 1 else self.kinds[used[0]] for used in ranked]
        terms = [
            Term(tuple(map(int, used)), tuple(float(self.cuts[f, kind - 1]) for f in used if kind))
            for used, kind in zip(ranked, kinds, strict=True)
        ]
        values = self._centred(np.array([term.values(self.means) for term in terms]))
        root = np.linalg.cholesky(values.astype(float) @ values.T + RIDGE * np.eye(len(terms)))
        parts = np.linalg.solve(root, values @ self.changes.T)
        prices = ENTRY_PRICE + self.feature_price * np.array([len(used) for used in ranked])
        prices += CUT_PRICE * (np.array(kinds) > 1)
        merits = self._nats((parts**2).cumsum(0).min(-1) / self.count) - prices.cumsum()
        size = int(merits.argmax()) + 1
        weights = np.linalg.solve(root[:size, :size].T, parts[:size, 0])
        yield Fit(float(merits.max()), tuple(terms[:size]), tuple(weights))

    def _conjunctions(self, ranked: list[tuple[int, ...]]) -> Iterator[Fit]:
        """The AND of the leading steps, for entities that rise and for entities that fall."""
        features = np.array([used[0] for used in ranked if len(used) == 1], int)
        if len(features) < 2:
            return
        kinds = self.step_kinds[features]
        cuts, rising = self.cuts[features, kinds - 1], self.singles[kinds, features] > 0
        steps = sides(self.means[features], cuts[:, None])
        # An AND is one rule in any order.
        orders = np.log(np.arange(len(features)) + 1)
        prices = self.feature_price + SIDE_PRICE + CUT_PRICE * (kinds > 1) - orders
        for sign in (1, -1):
            wanted = np.where(rising, sign, -sign).astype(np.int8)
            values = self._centred(np.minimum.accumulate(steps * wanted[:, None]))
            explained = ((values @ self.changes.T) ** 2).min(-1) / ((values**2).sum(-1) + RIDGE)
            merits = self._nats(explained / self.count) - ENTRY_PRICE - prices.cumsum()
            size = int(merits[1:].argmax()) + 2
            term = Term(*(tuple(part[:size].tolist()) for part in (features, cuts, wanted)))
            yield Fit(float(merits[size - 1]), (term,), (sign,))

    def _centred(self, values: Array) -> Array:
        values = within_groups(values, self.pull, self.design.groups) * self.known
        return (values - values.sum(-1, keepdims=True) / self.count) * self.known

    def _nats(self, explained: Array) -> Array:
        return -self.count / 2 * np.log1p(-np.minimum(explained, 0.999))


def classifiers(design: Design) -> Iterator[Classifier]:
    """One for each outcome, dividing period and lag at which enough entities have a change."""
    # A hold-out leaves gaps in the groups' numbers.
    design = replace(design, groups=np.unique(design.groups, return_inverse=True)[1])
    baselines, afters = running_means(design.levels[:-1]), running_means(design.levels[:0:-1])[::-1]
    for dividing, allowed in enumerate(design.timings):
        means, cuts = design.means[dividing], design.cuts[dividing]
        terms, signs = single_terms(means, cuts[:, :CUTS]), sides(means, cuts[:, :1])
        squares = terms**2
        for before in np.flatnonzero(allowed).tolist():
            # The paper's baseline ends at the dividing period, and leaves out the lag.
            change = afters[before] - baselines[dividing]
            papers = as_searched(change, design.pull[before], design.groups)
            known = ~np.isnan(papers)
            adjusted = standardised(np.where(known, design.adjusted[before], np.nan))
            size = np.sqrt(squares @ known.T.astype(np.float32) * known.sum(-1) + RIDGE)
            first, second = (terms @ zero_filled(each).T / size for each in (papers, adjusted))
            singles = np.clip(first, np.minimum(second, 0), np.maximum(second, 0))
            for outcome in np.flatnonzero(known.sum(-1) >= FEWEST_ENTITIES).tolist():
                changes = np.stack([papers[outcome], adjusted[outcome]])
                at = (outcome, dividing, before)
                yield Classifier(design, at, changes, signs, singles[..., outcome])
