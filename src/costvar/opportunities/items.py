"""What each stay had, and the choices behind it: whether, how much, and which substitute."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from scipy import sparse

from costvar.opportunities import constants
from costvar.opportunities.shrinkage import Array, Flags, Index, ratio
from costvar.opportunities.stays import Stays, members_of, numbered, parts_of, sums
from costvar.opportunities.substitutes import exclusive_sets


@dataclass(eq=False)
class Choice:
    """One lever of an item, or of a group of substitutes, over the stays that faced it."""

    members: tuple[int, ...]  # Columns of `Items`, the dearest first.
    lever: str
    packed: Array  # A bit for each stay: whether it faced the choice.
    # Most items are rare, so the rest is kept only for the stays that had it, family by family.
    users: Index
    starts: Index
    # 1; the quantity, in usual courses; or the cost, in steps from the cheaper ones to the dearest.
    amounts: Array
    hours: Array  # When it was first ordered.
    orderers: Index  # Who ordered it, or -1.
    price: Array  # For each family, the cost of one more of the amount.
    is_daily: bool  # Whether the quantity follows the length of the stay.
    is_the_stay: bool  # The bed itself: most stays have it daily, and it is much of their cost.
    leads: list["Choice"] = field(default_factory=list)  # Dearer choices that it goes with.
    is_led: bool = False  # Whether those explain most of it.
    brings: float = 0  # What the cheaper choices that go with it cost, for each one of it.

    @property
    def faced(self) -> Flags:
        return np.unpackbits(self.packed).view(bool)

    def occasions(self) -> tuple[Index, Index, Array]:
        """The stays that faced it, each with its orderer and its amount."""
        rows = np.flatnonzero(self.faced)
        orderer, amount = np.full(len(rows), -1), np.zeros(len(rows))
        place = np.empty(8 * len(self.packed), np.int32)
        place[rows] = np.arange(len(rows), dtype=np.int32)
        at = place[self.users]
        orderer[at], amount[at] = self.orderers, self.amounts
        return rows, orderer, amount

    @property
    def can_lead(self) -> bool:
        return not self.is_led and (bool(self.price.any()) or not self.leads)

    @property
    def needs_equal_days(self) -> bool:
        """A longer stay has more of it, whenever it began, so it cannot be shown to add days."""
        return self.lever == "quantity" or (self.lever == "use" and self.is_daily)

    @property
    def usual_hours(self) -> Array:
        """The median and a late hour of the first order, if most have one."""
        hours = np.sort(self.hours[np.isfinite(self.hours)].clip(0))
        if 2 * len(hours) <= len(self.hours):
            return np.full(2, np.nan)
        return np.interp(np.array([0.5, 0.9]) * (len(hours) - 1), np.arange(len(hours)), hours)


class Items:
    """A column for each item. Spend is at the latest year's average prices, so price is apart."""

    def __init__(self, stays: Stays, **tables: pd.DataFrame) -> None:
        """`items`; which stays `had` them; their `roles` in each family; the `gaps` in feeds."""
        self.stays, had, roles = stays, tables["had"], tables["roles"].sort_values("code_id")
        self.table = table = tables["items"].sort_values("item_id", ignore_index=True)
        self.ids, shape = pd.Index(table["item_id"]), (stays.count, len(table))
        rows = pd.Index(stays.ids).get_indexer(had["stay_id"])
        columns = self.ids.get_indexer(had["item_id"])
        order = np.argsort(columns * stays.count + rows)
        self.rows, self.columns = rows[order], columns[order]
        self.starts = np.searchsorted(self.columns, np.arange(len(table) + 1))
        self.had = sparse.csc_array((np.ones(len(rows)), self.rows, self.starts), shape)
        self.family_counts = (members_of(stays.family) @ self.had).toarray()
        self.hours = had["first_hours"].to_numpy(float)[order]
        orderer, names = pd.factorize(had["ordered_by"])
        self.orderer = np.append(stays.people.get_indexer(names), -1)[orderer[order]]
        self.cost, units, variable = (
            np.fmax(had[name].to_numpy(float), 0)[order]
            for name in ("cost", "quantity", "variable_cost")
        )
        self.units = np.where((units == 0) & (self.cost > 0), 1, units)

        def total(values: np.ndarray) -> np.ndarray:
            return np.bincount(self.columns, values, len(table))

        latest = (stays.weight[self.rows] > 0) + 1e-6
        self.spend = (
            self.units * ratio(total(self.cost * latest), total(self.units * latest))[self.columns]
        )
        self.course = ratio(total(self.spend), total(self.spend > 0))
        usual_units = ratio(total(self.units), total(self.units > 0))
        self.courses = ratio(self.units, usual_units[self.columns])
        self.variable_share = ratio(total(variable), total(self.cost))
        self.is_order = (table["domain"] != "diagnosis").to_numpy()
        self.feed = table["domain"].mask(table["is_billed"].astype(bool), "supply").to_numpy()
        self.gaps = {
            name: np.isin(stays.ids, gap)
            for name, gap in tables["gaps"].groupby("domain")["stay_id"]
        }
        roles = roles.assign(
            family=stays.families.get_indexer(roles["drg_family"]),
            item=self.ids.get_indexer(roles["item_id"]),
        )
        roles = roles[roles["family"] >= 0]
        self.tested = roles[roles["untested_reason"].isna()].drop_duplicates(["family", "item"])
        self.tested = self.tested[["family", "item", "role"]]
        operations = roles[roles["role"] == "principal_procedure"]
        self.is_operation = np.zeros(self.family_counts.shape, bool)
        self.is_operation[operations["family"], operations["item"]] = True

    def is_known(self, item: int) -> Flags:
        """False for a stay whose feed was missing: it is not unexposed."""
        return ~self.gaps.get(self.feed[item], np.zeros(self.stays.count, bool))

    def parts(self, items: Index, costs: Array, places: Index, categories: int) -> Array:
        """These items' own costs by category and, last, their variable cost."""
        by_category = np.eye(categories)[places[items]]
        return np.column_stack([by_category, self.variable_share[items]]) * costs[:, None]

    def is_cheaper(self, item: Index | int, than: Index | int) -> Flags:
        """Two sizes of one product differ by no more than the noise in their prices."""
        return self.course[item] < (1 - constants.MISFIT) * self.course[than]

    def choices(self, members: tuple[int, ...]) -> list[Choice]:
        """The use; the quantity, where it is counted; and the product, for a group with prices."""
        stays, families = self.stays, len(self.stays.families)
        cells = np.concatenate([np.arange(*self.starts[at : at + 2]) for at in reversed(members)])
        # All that follows is only for the stays that had it, family by family.
        places, of = np.unique(stays.place[self.rows[cells]], return_inverse=True)
        users = stays.by_family[places]
        family, hours = stays.family[users], np.full(len(users), np.nan)
        np.fmin.at(hours, of, self.hours[cells])
        dearest = np.zeros(len(users), np.intp)
        np.maximum.at(dearest, of, np.arange(len(cells)))
        orderer = self.orderer[cells[dearest]]
        spend, courses = (np.bincount(of, each[cells]) for each in (self.spend, self.courses))
        is_open = self.family_counts[:, members].any(axis=1)
        is_open = (is_open & ~self.is_operation[:, members].any(axis=1))[stays.family]
        for feed in self.gaps.keys() & set(self.feed[list(members)]):
            is_open &= ~self.gaps[feed]
        is_counted = courses > 0
        among, days = family[is_counted], stays.length[users[is_counted], 0]
        days = days - sums(among, days) / np.bincount(among)[among]
        is_daily = bool(ratio(days @ np.log(courses[is_counted]), days @ days) > constants.DAILY)
        is_the_stay = is_daily and bool(
            2 * len(users) > stays.count
            and spend.sum() > constants.NEGLIGIBLE * stays.numbers("cost").sum()
        )

        levers = {"use": np.ones(len(users)), "quantity": courses}
        if others := [each for each in members if self.is_cheaper(each, members[0])]:
            rest = np.average(self.course[others], weights=np.diff(self.starts)[others])
            levers["product"] = ratio(spend, courses * (self.course[members[0]] - rest))
        found = []
        for lever, amount in levers.items():
            kept = np.flatnonzero(is_open[users] & (amount > 0))
            if len(kept) and (lever == "use" or np.ptp(amount[kept]) > 1e-9):
                faced = is_open & (lever == "use")
                faced[users[kept]] = True
                spent, total = (
                    np.bincount(family[kept], x[kept], families) for x in (spend, amount)
                )
                starts = np.searchsorted(family[kept], np.arange(families + 1))
                where = np.packbits(faced), users[kept], starts
                given = amount[kept], hours[kept], orderer[kept], ratio(spent, total)
                found.append(Choice(members, lever, *where, *given, is_daily, is_the_stay))
        return found

    def groups(self) -> list[tuple[int, ...]]:
        """Each order or supply that is common enough, alone or with its substitutes."""
        stays_with = np.diff(self.starts)
        given = self.table["item_group"].astype("str").str.lower().where(stays_with > 0)
        label = np.where(given.isna(), -1 - np.arange(len(given)), numbered(given))
        priced = np.flatnonzero((self.course > 0) & (stays_with >= constants.FEW))
        if given.isna().all() and len(priced) > 1:
            label[priced] = self._substitutes(priced)
        order = np.argsort(-self.course, kind="stable")
        order = order[self.is_order[order]]
        found = (tuple(order[each].tolist()) for each in parts_of(numbered(label[order])))
        return sorted(each for each in found if stays_with[list(each)].sum() >= 2 * constants.FEW)

    def _substitutes(self, priced: Index) -> Index:
        """Items of one category that like patients, in one place and year, seldom get together."""
        alike = numbered(self.stays.like, self.stays.facility, self.stays.quarter // 4)
        had = self.had[:, priced]
        counts, together = members_of(alike) @ had, (had.T @ had).toarray()
        by_chance = (counts.T @ sparse.diags_array(1 / np.bincount(alike)) @ counts).toarray()
        category = numbered(self.table["cost_category"].iloc[priced])
        by_chance *= (category[:, None] == category) & ~np.eye(len(priced), dtype=bool)
        return exclusive_sets(together, by_chance)
