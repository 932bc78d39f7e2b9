"""Closes an initiative's months, and restates those whose costs have changed since."""

from functools import cached_property

import numpy as np

from costvar.opportunities.shrinkage import Array, Flags, ratio
from costvar.savings import constants, rates, substitutes
from costvar.savings.amounts import amounts, sign
from costvar.savings.baseline import in_scope
from costvar.savings.extract import LEVELS, Extract
from costvar.savings.record import Baseline, Month, Other, Record, Substitute, Sums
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
    def open_months(self) -> list[int]:
        return [month for month in self.months if self.restates or month not in self.record.months]

    def is_open_to(self, key: str) -> bool:
        """Whether this item could still be added as a substitute."""
        is_counted = key in {*self.record.substitutes, *self.keys, *self.baseline.displaced}
        return bool(self.baseline.categories and self.open_months and not is_counted)

    def add_substitute(self, key: str) -> None:
        """From the first open month, at its price before the start if it had one."""
        units, cost = (
            self.extract.column(each, [key]) @ self.after
            for each in (self.extract.units, self.extract.cost)
        )
        price = (self.baseline.others.get(key) or Other(price=float(ratio(cost, units)))).price
        name = self.extract.items["name"][key]
        self.record.substitutes[key] = Substitute(name=name, price=price, since=self.open_months[0])

    def close(self) -> None:
        record, extract, because = self.record, self.extract, self.restates
        for month in self.months:
            rows, closed = self.counted & (extract.month == month), record.months.get(month)
            totals = (
                round(float(each[rows].sum()), 2) for each in (self.had.units, self.had.billed)
            )
            facts = int(rows.sum()), *totals
            is_at_edge = month < extract.months[0] + constants.EDGE_MONTHS
            if closed and is_at_edge and facts[0] < closed.facts[0] and not because:
                continue
            if closed is None or because or facts != closed.facts:
                record.months[month] = self._month(month, rows, facts, closed, because)
            record.months[month].outcomes = self._outcomes(rows)
        record.months = dict(sorted(record.months.items()))

    def _month(
        self, month: int, rows: Flags, facts: tuple, closed: Month | None, because: str | None
    ) -> Month:
        since = {key: each.since for key, each in self.record.substitutes.items()}
        found = Month(
            facts=facts, sums=self._sums(rows, [key for key in since if since[key] <= month])
        )
        earlier = self.counted & (self.extract.month < month)
        if closed and not because:
            found.catch_up = closed.catch_up
        elif (revealed := [key for key in since if since[key] == month]) and earlier.any():
            found.catch_up = self._sums(earlier, revealed, is_own=False)
        if closed:
            found.replaces(closed, because or LATE_COSTS)
        return found

    def _sums(self, rows: Flags, keys: list[str], is_own: bool = True) -> Sums:
        """The money of these stays: the initiative's own items, and these substitutes' rise."""
        baseline, actual = self.expected[rows] * is_own, self.had.amount[rows] * is_own
        noise, due = self.baseline.rates.dispersion * (baseline.sum() + actual.sum()) / 2, {}
        for key in sorted(keys):
            spent, expected, dispersion = self._substitute(key)
            actual = actual + spent[rows] - expected[rows]
            due[key] = float(expected[rows].sum())
            noise += dispersion * (spent[rows].sum() + due[key]) / 2
        baseline, actual = sign(self.baseline.worth) * np.array([baseline, actual])
        shares = {}
        for level in LEVELS:
            index, names = self.extract.groups[level]
            stays, *money = (np.bincount(index[rows], each) for each in (None, baseline, actual))
            is_shown = (stays > 0) & (is_own | (money[1] != 0))
            cells = np.column_stack([stays * is_own, *np.round(money, 4)])[is_shown].tolist()
            shares[level] = dict(zip(names[np.flatnonzero(is_shown)], cells, strict=True))
        return Sums(
            stays=rows.sum() * is_own,
            baseline=round(baseline.sum(), 2),
            actual=round(actual.sum(), 2),
            noise=noise,
            substitutes=due,
            shares=shares,
        )

    def _substitute(self, key: str) -> tuple[Array, Array, float]:
        """Each stay's spend on it, the spend expected, and the dispersion, at its held price."""
        if key not in self._substitutes:
            other = self.baseline.others.get(key) or Other(price=0)
            units = self.extract.column(self.extract.units, [key]) * self.is_main
            due = substitutes.expected_units(self.extract, other, self.months)[0] * self.is_main
            spread = other.series.dispersion if other.series else ratio(units @ units, units.sum())
            price = self.record.substitutes[key].price
            self._substitutes[key] = price * units, price * due, price * float(spread)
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
            found[name] = weights.sum(), weights @ observed, weights @ expected, noise
        return {name: tuple(map(float, sums)) for name, sums in found.items()}  # type: ignore[misc]
