"""Closes an initiative's months, and restates those whose costs have changed since."""

from collections.abc import Collection
from functools import cached_property

import numpy as np

from costvar.opportunities.shrinkage import Array, Flags, ratio
from costvar.savings import constants, rates
from costvar.savings.amounts import amounts, held_unit, price_of, sign, units_of
from costvar.savings.baseline import in_scope
from costvar.savings.extract import LEVELS, Extract
from costvar.savings.others import expected_units
from costvar.savings.record import Baseline, Month, Record, Substitute, Sums
from costvar.savings.trend import Forecast, forecast

LATE_COSTS = "Its stays or their costs changed after it was closed."


def trend_of(record: Record, baseline: Baseline, months: list[int]) -> Forecast:
    return forecast(baseline.series, months, 0 if record.is_price else sign(baseline.worth))


class Ledger:
    """One initiative in this extract. `taken` are the stays that an earlier one counts."""

    def __init__(
        self,
        extract: Extract,
        record: Record,
        baseline: Baseline,
        taken: Flags,
        restates: str | None,
    ) -> None:
        self.restates = restates  # Why its closed months are to be measured again, if they are.
        self.extract, self.record, self.baseline = extract, record, baseline
        self.had = amounts(extract, record, baseline.members, baseline.worth)
        self.keys = extract.keys_of(baseline.members)
        self.months = [month for month in extract.months if month >= record.first_month]
        has_begun = (extract.stays["discharged_on"] >= np.datetime64(record.starts_on)).to_numpy()
        self.after = has_begun & self.had.known
        self.claimed = self.after & in_scope(extract, record, baseline.worth)
        self.counted = self.claimed & ~taken
        self.is_main = extract.families.isin(baseline.main_families)[extract.family]
        self._substitutes: dict[str, tuple[Array, Array, float]] = {}

    @cached_property
    def expected(self) -> Array:
        trend = trend_of(self.record, self.baseline, self.months).ratio
        at = np.searchsorted(self.months, self.extract.month)
        return rates.predict(self.extract, self.baseline.rates, self.had.exposure) * trend[at]

    @property
    def is_counted_elsewhere(self) -> bool:
        """Whether next to none of the item's expected use is left to it."""
        if (self.counted == self.claimed).all():
            return False
        return bool(self.expected @ self.counted < self.expected @ self.claimed / 20)

    @property
    def open_months(self) -> list[int]:
        return [month for month in self.months if self.restates or month not in self.record.months]

    def is_open_to(self, key: str) -> bool:
        """Whether this item could still be added as a substitute."""
        is_counted = key in {*self.record.substitutes, *self.keys, *self.baseline.displaced}
        return bool(self.baseline.categories and self.open_months and not is_counted)

    def add_substitute(self, key: str) -> None:
        """From the first open month, at its price before the start if it had one."""
        other, name = self.baseline.others.get(key), self.extract.items["name"][key]
        if other or self.extract.column(self.extract.units, [key]) @ self.after:
            unit = other.unit if other else held_unit(self.extract, key, self.after)
            self.record.substitutes[key] = Substitute(
                name=name, unit=unit, since=self.open_months[0]
            )

    def close(self) -> None:
        record, extract, because = self.record, self.extract, self.restates
        for month in self.months:
            in_month, closed = extract.month == month, record.months.get(month)
            rows, held = self.counted & in_month, int((self.claimed & in_month).sum())
            is_at_edge = month < extract.months[0] + constants.EDGE_MONTHS
            if closed and is_at_edge and held < closed.held_stays and not because:
                continue
            if closed is None or because or self._facts(month, rows) != closed.facts:
                record.months[month] = self._month(month, rows, closed)
            found = record.months[month]
            found.held_stays, found.outcomes, found.shares = (
                held,
                self._outcomes(rows),
                self._shares(rows),
            )
        record.months = dict(sorted(record.months.items()))

    def _known_by(self, month: int) -> list[str]:
        return [key for key, each in self.record.substitutes.items() if each.since <= month]

    def _facts(self, month: int, rows: Flags) -> tuple[int, float, float]:
        others = self.extract.column(self.extract.cost, self._known_by(month))
        units, money = self.had.units[rows].sum(), (self.had.billed + others)[rows].sum()
        return int(rows.sum()), round(float(units), 2), round(float(money), 2)

    def _month(self, month: int, rows: Flags, closed: Month | None) -> Month:
        keys, earlier = self._known_by(month), self.counted & (self.extract.month < month)
        found = Month(facts=self._facts(month, rows), sums=self._sums(rows, keys))
        if closed and not self.restates:
            found.catch_up = closed.catch_up
        elif (revealed := {*keys} - {*self._known_by(month - 1)}) and earlier.any():
            found.catch_up = self._sums(earlier, revealed, is_own=False)
        if closed:
            found.replaces(closed, self.restates or LATE_COSTS)
        return found

    def _money(self, rows: Flags, keys: Collection[str], is_own: bool = True) -> Array:
        """Each stay's baseline and actual, for its own items and these substitutes' rise."""
        baseline, actual = self.expected[rows] * is_own, self.had.amount[rows] * is_own
        for spent, expected, _ in map(self._substitute, sorted(keys)):
            actual = actual + spent[rows] - expected[rows]
        return sign(self.baseline.worth) * np.array([baseline, actual])

    def _sums(self, rows: Flags, keys: Collection[str], is_own: bool = True) -> Sums:
        baseline, actual = self._money(rows, keys, is_own).sum(axis=1)
        own = (self.expected[rows].sum() + self.had.amount[rows].sum()) * is_own
        noise, due = self.baseline.rates.dispersion * own / 2, {}
        for key in sorted(keys):
            spent, expected, dispersion = self._substitute(key)
            due[key] = float(expected[rows].sum())
            noise += dispersion * (spent[rows].sum() + due[key]) / 2
        money = {"baseline": round(baseline, 2), "actual": round(actual, 2)}
        return Sums(stays=rows.sum() * is_own, noise=noise, substitutes=due, **money)

    def _shares(self, rows: Flags) -> dict[str, dict[str, tuple[int, float, float]]]:
        money, shares = self._money(rows, self.record.substitutes), {}
        for level in LEVELS:
            index, names = self.extract.groups[level]
            stays, baseline, actual = (np.bincount(index[rows], each) for each in (None, *money))
            shares[level] = {
                names[at]: (
                    int(stays[at]),
                    round(float(baseline[at]), 4),
                    round(float(actual[at]), 4),
                )
                for at in np.flatnonzero(stays)
            }
        return shares

    def _substitute(self, key: str) -> tuple[Array, Array, float]:
        """Each stay's spend on it, the spend expected, and the dispersion, at its held price."""
        if key not in self._substitutes:
            other, unit = self.baseline.others.get(key), self.record.substitutes[key].unit
            units = units_of(self.extract, key, unit) * self.is_main
            due = expected_units(self.extract, other, self.months)[0] * self.is_main
            spread = other.series.dispersion if other else ratio(units @ units, units.sum())
            price = price_of(self.extract, unit)
            self._substitutes[key] = price * units, price * due, unit.prices[""] * float(spread)
        return self._substitutes[key]

    @cached_property
    def _expected_outcomes(self) -> tuple[Array, dict[str, Array]]:
        shares = self.baseline.shares
        return self.extract.by_group("drg_family", shares, shares[""]), {
            name: rates.predict(self.extract, model)
            for name, model in self.baseline.outcomes.items()
        }

    def _outcomes(self, rows: Flags) -> dict[str, tuple[float, float, float, float]]:
        """Each stay counts by how likely its family was to have the item."""
        weight, outcomes = self._expected_outcomes
        found = {}
        for name, expected in outcomes.items():
            observed = self.extract.numbers[name]
            at = np.flatnonzero(rows & np.isfinite(observed))
            weights, observed, expected = weight[at], observed[at], expected[at]
            noise = self.baseline.outcomes[name].dispersion * weights**2 @ (expected + observed) / 2
            found[name] = weights.sum(), weights @ observed, float(weights @ expected), noise
        return found
