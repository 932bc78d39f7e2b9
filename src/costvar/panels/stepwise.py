"""Choose the terms of a rule for one outcome and timing."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from costvar.panels.design import Design
from costvar.panels.panel import Array, standardised, within_groups, zero_filled
from costvar.panels.responses import Response, proportional
from costvar.panels.terms import (
    CUT_PRICE,
    MOST_PAIRED,
    REUSE_PRICE,
    Term,
    features_of,
    price,
    sides,
    single_terms,
)

MOST_TERMS = 12
# In nats: how far behind the leader a rule may be and still be followed up.
SLACK = 4.0
BEYOND = (np.inf, -np.inf)  # cuts that put every entity below, and above


class Setting:
    """The entities whose change is known, at one outcome and timing."""

    def __init__(self, design: Design, outcome: int, dividing: int, before: int) -> None:
        self.design, self.outcome, self.dividing, self.before = design, outcome, dividing, before
        self.known = known = ~np.isnan(design.raw[before, outcome])
        self.change = design.raw[before, outcome, known].astype(float)
        self.adjusted = design.adjusted[before, outcome, known].astype(float)
        self.means = np.compress(known, design.means[dividing], axis=-1)
        self.cuts = design.cuts[dividing]
        self.pull = design.pull[before, outcome, known]
        self.groups = np.unique(design.groups[known], return_inverse=True)[1]
        self.medians = self.cuts[:, 0]
        self.most_terms = min(MOST_TERMS, len(self.change) // 8)

    @cached_property
    def singles(self) -> Array:
        return within_groups(single_terms(self.means, self.cuts), self.pull, self.groups)

    @cached_property
    def regresses(self) -> Array:
        """Whether each feature predicts the change mostly through regression to the mean.

        Either it tracks the outcome's past, or it moves with the outcome in the same period, so
        that its own return to normal takes the outcome along.
        """
        lines = within_groups(single_terms(self.means, self.cuts[:, :0])[0], self.pull, self.groups)
        lines /= np.sqrt((lines**2).sum(-1, keepdims=True) + 1e-6)
        parts = np.stack([self.change, self.adjusted, self.change - self.adjusted])
        raw, adjusted, past = standardised(parts) @ lines.T
        regresses = (past * np.sign(raw) > 3) & (adjusted * np.sign(raw) < 0.5 * np.abs(raw))

        design, echoing = self.design, self.design.echoing
        moves = zero_filled(design.echo_changes[self.before][:, self.known])
        own = (lines[echoing] * moves).sum(-1)
        change = lines[echoing] @ design.changes[self.before, self.outcome, self.known]
        regresses[echoing] |= design.echo_slopes[self.outcome] * own * change > 0.5 * change**2
        return regresses

    @cached_property
    def feature_prices(self) -> Array:
        return np.where(self.regresses, np.inf, np.log(len(self.means)))

    def matrix(self, terms: Sequence[Term]) -> Array:
        rows = [np.ones(len(self.change)), *(term.values(self.means) for term in terms)]
        return within_groups(np.array(rows), self.pull, self.groups)


@dataclass(frozen=True)
class Rule:
    """Terms fitted in a setting. `merit` is the log likelihood less the price of the terms."""

    setting: Setting
    terms: tuple[Term, ...]
    matrix: Array
    response: Response

    @cached_property
    def merit(self) -> float:
        return self.response.likelihood - price(self.terms, self.setting.medians)

    @property
    def support(self) -> Array:
        """Roughly the log likelihood that each term's removal would lose."""
        curvature = (self.matrix * self.response.information) @ self.matrix.T
        covariance = np.linalg.inv(curvature + 0.04 * np.eye(len(curvature)))
        return (self.response.weights**2 / np.diag(covariance) / 2)[1:]

    def refit(self, terms: Sequence[Term], start: Array) -> "Rule":
        matrix = self.setting.matrix(terms)
        response = self.response.refit(matrix, self.setting.change, start)
        return Rule(self.setting, tuple(terms), matrix, response)


def least_squares(setting: Setting, terms: Sequence[Term] = ()) -> Rule:
    matrix = setting.matrix(terms)
    return Rule(setting, tuple(terms), matrix, proportional(matrix, setting.change))


def merit(rule: Rule) -> float:
    return rule.merit


def grown(rule: Rule, slack: float) -> list[Rule]:
    """The rules met on adding terms while the merit stays within `slack` of the best so far.

    Weak features only pay their way together, so the path runs a little past the best rule.
    """
    path = [rule]
    while len(rule.terms) < rule.setting.most_terms and (term := _best_addition(rule)):
        rule = rule.refit((*rule.terms, term), np.append(rule.response.weights, 0))
        if len(rule.terms) > 1 and rule.merit < max(map(merit, path)) - slack:
            break
        path.append(rule)
    return path


def pruned(rule: Rule) -> Rule:
    """Drop the weakest term for as long as that raises the merit."""
    while len(rule.terms) > 1:
        weakest = int(rule.support.argmin())
        rest = rule.terms[:weakest] + rule.terms[weakest + 1 :]
        smaller = rule.refit(rest, np.delete(rule.response.weights, weakest + 1))
        if smaller.merit < rule.merit:
            break
        rule = smaller
    return rule


def recut(rule: Rule) -> Rule:
    """Move each cut in turn to where it fits best, the weights staying as they are."""
    setting, response = rule.setting, rule.response
    terms, matrix = list(rule.terms), rule.matrix.copy()
    for number, weight in enumerate(response.weights[1:]):
        rest = response.weights @ matrix - weight * terms[number].values(setting.means)
        for place, feature in enumerate(terms[number].features if terms[number].cuts else ()):
            ends = [terms[number].with_cut(place, end).values(setting.means) for end in BEYOND]
            if_below, if_above = response.pointwise(rest + weight * np.array(ends), setting.change)
            median = float(setting.medians[feature])
            cut = _best_cut(setting.means[feature], if_below - if_above, median)
            terms[number] = terms[number].with_cut(place, cut)
        matrix[number + 1] = setting.matrix([terms[number]])[1]
    if tuple(terms) == rule.terms:
        return rule
    return max(rule, rule.refit(terms, response.weights), key=merit)


def _best_cut(mean: Array, gain_if_below: Array, median: float) -> float:
    order = np.argsort(mean)
    ranked = mean[order]
    gains = np.where(np.diff(ranked) > 2e-5, np.cumsum(gain_if_below[order])[:-1], -np.inf)
    best = np.argmax(gains)
    if gains[best] < gain_if_below[mean <= median].sum() + CUT_PRICE:
        return median
    return float(ranked[best] + ranked[best + 1]) / 2


def _best_addition(rule: Rule) -> Term | None:
    """The line, step or pair with the highest score test, net of its price."""
    setting, prices = rule.setting, rule.setting.feature_prices.copy()
    prices[list(features_of(rule.terms))] = REUSE_PRICE
    gradient, information = np.array([rule.response.gradient, rule.response.information], "f4")
    size = setting.singles**2 @ information
    gains = np.where(size > 1e-3, (setting.singles @ gradient) ** 2 / (2 * size + 0.1), -np.inf)
    gains -= prices
    gains[2:] -= CUT_PRICE
    kind, feature = divmod(int(gains.argmax()), len(prices))
    term = Term((feature,), (float(setting.cuts[feature, kind - 1]),) if kind else ())
    gain = gains.max()
    if len(prices) <= MOST_PAIRED:
        signs = sides(setting.means, setting.cuts[:, :1])
        gains = ((signs * gradient) @ signs.T) ** 2 / (2 * information.sum() + 0.1)
        gains -= prices + prices[:, None]
        np.fill_diagonal(gains, -np.inf)
        if gains.max() > gain:
            pair = sorted(divmod(int(gains.argmax()), len(prices)))
            gain, term = gains.max(), Term(tuple(pair), tuple(setting.medians[pair].tolist()))
    return term if np.isfinite(gain) and term not in rule.terms else None
