"""Least squares within groups, for many exposures at once: a row a stay, a column an exposure."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from costvar.opportunities import constants
from costvar.opportunities.shrinkage import Array, Flags, Index, Z, ratio
from costvar.opportunities.stays import common, members_of, numbered, sums


def indicators(labels: Index) -> Array:
    """A column for each label that is common enough, but the first."""
    codes = numbered(common(labels))
    return (codes[:, None] == np.arange(1, codes.max() + 1)).astype(float)


def column_dots(left: Array, right: Array) -> Array:
    return np.einsum("ij,ij->j", left, right)


@dataclass(frozen=True)
class Estimate:
    """Each exposure's effect on one outcome."""

    value: Array
    variance: Array
    information: Array  # About the number of exposed stays that have a match.
    shift: Array  # How much larger the effect is when less is held fixed.
    base: Array  # The outcome's mean without the exposure.

    @classmethod
    def joined(cls, parts: Sequence["Estimate"]) -> "Estimate":
        return cls(*map(np.concatenate, zip(*(vars(each).values() for each in parts), strict=True)))

    @property
    def z(self) -> Array:
        return ratio(self.value, np.sqrt(self.variance)) * (self.information >= 2)

    def exceeds(self, times: Array | float) -> Flags:
        """Whether the exposed clearly have the outcome so many times as often as like stays."""
        least = self.value - Z * np.sqrt(self.variance)
        return (least > (times - 1) * self.base) & (self.z > constants.CLEAR)

    def pooled(self, block: Index, precision: Array | float, corrects: bool) -> "Estimate":
        """Each block's weighted mean. What the record may miss widens it, and `corrects` it."""
        weights = self.information * precision
        weights = ratio(weights, sums(block, weights))
        value, shift, base = (sums(block, weights * x) for x in (self.value, self.shift, self.base))
        unseen, information = constants.UNSEEN * shift, sums(block, self.information)
        variance = sums(block, weights**2 * self.variance) + unseen**2
        return Estimate(value - unseen * corrects, variance, information, shift, base)

    def departs(self, block: Index, precision: Array | float) -> Flags:
        """Whether a row clearly differs from the rest of its block."""
        own = self.information * precision
        parts = (own, own * self.value, own**2 * self.variance)
        rest, total, spread = (sums(block, each) - each for each in parts)
        error = np.sqrt(self.variance + ratio(spread, rest**2).clip(0))
        is_apart = np.abs(self.value - ratio(total, rest)) > constants.CLEAR * error
        return is_apart & (np.minimum(own, rest) > constants.FEW)


class Groups:
    """A partition of the stays, numbered from 0."""

    def __init__(self, labels: Index) -> None:
        self.index, self.members = labels, members_of(labels)
        self.sizes = np.bincount(labels).clip(1)[:, None]

    def centred(self, values: Array, eligible: Array | None = None) -> Array:
        """The values less their group's mean, among the eligible stays; 0 for the rest."""
        if eligible is None:
            return values - (self.members @ values / self.sizes)[self.index]
        means = ratio(self.members @ (values * eligible), self.members @ eligible)
        return (values - means[self.index]) * eligible


class Design:
    """What a comparison holds fixed: a group for each stay, and covariates."""

    def __init__(self, groups: Groups, *covariates: Array) -> None:
        self.groups, centred = groups, groups.centred(np.column_stack(covariates))
        centred = centred * ratio(1, np.sqrt(column_dots(centred, centred)) - 1e-9)
        strengths, directions = np.linalg.eigh(centred.T @ centred)
        kept = strengths > 1e-8
        self.basis = centred @ (directions[:, kept] / np.sqrt(strengths[kept]))
        self.spare = len(centred) - groups.members.shape[0] - kept.sum()

    def residual(self, values: Array) -> Array:
        centred = self.groups.centred(values)
        return centred - self.basis @ (self.basis.T @ centred)


class Contrast:
    """Exposures, each among its eligible stays."""

    def __init__(self, groups: Groups, amounts: Array, eligible: Array) -> None:
        self.amounts, self.eligible = amounts, eligible
        self.surprise = groups.centred(amounts, eligible)
        self.squares = np.square(self.surprise)
        self.whole = self.squares.sum(axis=0)
        # Where every stay has some of it, the usual stay is the one to compare with.
        self.count = eligible.sum(axis=0)
        self.share = ratio(column_dots(1.0 * (amounts > 0), eligible), self.count) % 1
        self.explained: dict[Design, Array] = {}

    def effects(
        self, design: Design, outcomes: Array, cruder: Design | None = None
    ) -> list[Estimate]:
        """An effect on each outcome, with the larger of the plain and the robust variance."""
        if design not in self.explained:
            parts = design.basis.T @ self.surprise, design.basis.T @ self.amounts
            self.explained[design] = column_dots(*parts)
        explained = self.explained[design]
        is_enough = (explained < 0.9 * self.whole) & (design.spare >= 5)
        information = np.where(is_enough, self.whole - explained, 0)
        left = design.residual(outcomes)
        plain = np.outer(np.square(left).mean(axis=0), self.whole)
        spread = np.maximum(np.square(left).T @ self.squares, plain) * ratio(
            len(left), design.spare
        )
        values, variances = (
            ratio(left.T @ self.surprise, information),
            ratio(spread, information * self.whole),
        )
        moved = (cruder.residual(outcomes) if cruder else left) - left
        shifts = ratio(moved.T @ self.surprise, self.whole)
        bases = ratio(outcomes.T @ self.eligible, self.count) - values * self.share
        columns = zip(values, variances, shifts, bases.clip(0), strict=True)
        return [Estimate(value, variance, information, *rest) for value, variance, *rest in columns]
