"""The columns of the linear model: each feature's shared effect, and each DRG family's own.

Nothing here looks at cost, so one design serves every fold and every DRG system.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from costvar.intervals.stays import Array, Stays

DRG = -1  # Stands for the DRG and its family where a feature's position is expected.
BENDS = (-0.8, 0.0, 0.8)  # Where a number's line may bend, in normal scores.
# The commonest numbers also get bends and a slope for each family: at least this many of them,
# and more while they hold no more than this many values.
DETAILED_NUMBERS = 24
DETAILED_VALUES = 500_000
MOST_CODES = 2000
KEYS_PER_FAMILY = 2**32


class Term(NamedTuple):
    """Some columns of one feature: one for each key that enough stays have, or one if no keys."""

    feature: int
    block: str  # Columns of a block are shrunk alike.
    penalty: float  # Where the search for the block's penalty starts.
    rows: Array
    values: Array
    keys: Array | None = None
    fewest_stays: int = 2


@dataclass
class Curve:
    """Turns a number into its normal score, which has no outliers and no units."""

    knots: Array
    scores: Array
    is_detailed: bool
    is_complete: bool
    may_be_code: bool
    means: Array | float = 0.0

    @classmethod
    def fit(cls, values: Array, stays: int, is_detailed: bool) -> "Curve":
        ordered = np.sort(values)
        places = special.ndtr(np.linspace(-3, 3, 25)) * len(ordered)
        knots = np.unique(ordered[places.astype(int)])
        below, through = ordered.searchsorted(knots), ordered.searchsorted(knots, "right")
        scores = special.ndtri((below + through + 1) / (2 * len(ordered) + 2))
        levels = 1 + int(np.count_nonzero(ordered[1:] != ordered[:-1]))
        may_be_code = 2 < levels <= MOST_CODES and bool((np.floor(ordered) == ordered).all())
        curve = cls(knots, scores, is_detailed, len(ordered) == stays, may_be_code)
        curve.means = curve.shapes(ordered).mean(axis=1, keepdims=True)
        return curve

    def shapes(self, values: Array) -> Array:
        """The score and its bends. Each averages zero, so an unknown value adds nothing."""
        score = np.interp(values, self.knots, self.scores)
        bends = BENDS if self.is_detailed and len(self.knots) > 2 else ()
        return np.array([score, *(np.abs(score - bend) for bend in bends)]) - self.means


class Design:
    """The columns, learnt from the training stays. It lays any stays out in them."""

    def __init__(self, systems: Sequence[str], *, is_state_only: bool) -> None:
        self.systems = systems
        self.is_state_only = is_state_only

    def learn(self, stays: Stays) -> sparse.csc_array:
        """Chooses the columns, and returns the matrix of these stays."""
        self.curves = _fit_curves(stays)
        self.keys: list[Array] = []
        described, parts = [], []
        for term in self._terms(stays):
            keys, counts = np.unique([0] if term.keys is None else term.keys, return_counts=True)
            self.keys.append(keys if term.keys is None else keys[counts >= term.fewest_stays])
            described.append((term.feature, term.block, term.penalty))
            parts.append(_laid_out(term, self.keys[-1]))
        widths = [len(keys) for keys in self.keys]
        features, names, penalties = zip(*described, strict=True)
        self._block_names, blocks = np.unique(names, return_inverse=True)
        self.features: Array = np.repeat(features, widths)
        self.blocks: Array = np.repeat(blocks, widths)
        self.penalties: Array = np.repeat(penalties, widths)
        self.families: Array = np.flatnonzero((self._block_names == "family")[self.blocks])
        return _stacked(parts, len(stays))

    def matrix(self, stays: Stays) -> sparse.csc_array:
        terms = zip(self._terms(stays), self.keys, strict=True)
        return _stacked([_laid_out(term, keys) for term, keys in terms], len(stays))

    def hidden_from(self, system: str) -> Array:
        """The other systems' DRG columns. Their CC/MCC splits would give complications away."""
        others = [f"DRG in {other}" for other in self.systems if other != system]
        return np.isin(self._block_names, others)[self.blocks]

    def _terms(self, stays: Stays) -> Iterator[Term]:
        everyone, ones = np.arange(len(stays)), np.ones(len(stays))
        yield Term(DRG, "intercept", 1, everyone, ones)
        yield Term(DRG, "family", 2, everyone, ones, stays.families)
        for system in self.systems:
            yield Term(DRG, f"DRG in {system}", 5, everyone, ones, stays.drgs(system))
        described = zip(stays.features["kind"], stays.features["domain"], strict=True)
        for feature, (kind, domain) in enumerate(described):
            rows, values = stays.recorded(feature)
            families = stays.families[rows]
            if kind == "category":
                yield from _level_terms(feature, rows, values, families, 15)
            elif kind == "count":
                counts = np.log2(1 + values)
                yield Term(feature, f"{domain} count", 60, rows, counts)
                yield Term(feature, f"{domain} count by family", 200, rows, counts, families, 4)
            elif curve := self.curves.get(feature):
                score, *bends = curve.shapes(values)
                yield Term(feature, f"{domain} line", 200, rows, score)
                yield from (Term(feature, f"{domain} bend", 500, rows, bend) for bend in bends)
                if curve.is_detailed:
                    yield Term(feature, f"{domain} by family", 1000, rows, score, families, 20)
                # Whether a test was sent is partly a habit, so it is not the patient's state.
                if not (curve.is_complete or (self.is_state_only and domain == "measurement")):
                    yield Term(feature, f"{domain} known", 100, rows, ones[: len(rows)])
                # A whole number may be a facility's or a county's code, whose order means nothing.
                if curve.may_be_code and domain in ("fact", "calendar"):
                    yield from _level_terms(feature, rows, values, families, 100)


def _laid_out(term: Term, keys: Array) -> tuple[Array, Array, Array]:
    """The term's rows and values, a column after another, and each column's length."""
    order: Array | slice = slice(None)
    sizes = np.array([len(term.rows)])
    if term.keys is not None:
        columns = np.searchsorted(keys, term.keys)
        seen = np.flatnonzero(np.append(keys, -1)[columns] == term.keys)
        narrow = columns[seen].astype(np.min_scalar_type(len(keys)))  # Sorts by radix.
        order = seen[np.argsort(narrow, kind="stable")]
        sizes = np.bincount(narrow, minlength=len(keys))
    return (
        term.rows[order].astype(np.int32, copy=False),
        term.values[order].astype(np.float32),
        sizes,
    )


def _stacked(parts: list[tuple[Array, Array, Array]], stays: int) -> sparse.csc_array:
    rows, values, sizes = map(np.concatenate, zip(*parts, strict=True))
    starts = np.append(0, sizes.cumsum()).astype(np.int32)
    return sparse.csc_array((values, rows, starts), shape=(stays, len(sizes)))


def _fit_curves(stays: Stays) -> dict[int, Curve]:
    numbers = np.flatnonzero(stays.features["kind"] == "number").tolist()
    recorded = {feature: stays.recorded(feature)[1] for feature in numbers}
    curves, total = {}, 0
    for place, feature in enumerate(sorted(numbers, key=lambda key: -len(recorded[key]))):
        if len(values := recorded[feature]):
            total += len(values)
            is_detailed = place < DETAILED_NUMBERS or total <= DETAILED_VALUES
            curves[feature] = Curve.fit(values, len(stays), is_detailed)
    return curves


def _level_terms(
    feature: int, rows: Array, values: Array, families: Array, penalty: float
) -> Iterator[Term]:
    levels, ones = (values % KEYS_PER_FAMILY).astype(np.int64), np.ones(len(rows))
    yield Term(feature, f"{feature}", penalty, rows, ones, levels)
    pairs = families * KEYS_PER_FAMILY + levels
    yield Term(feature, f"{feature} by family", 4 * penalty, rows, ones, pairs)
