"""What each stay had of an initiative's items, in money, with prices or use held equal."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from costvar.opportunities.shrinkage import Array, Flags, ratio
from costvar.opportunities.stays import members_of, numbered, sums
from costvar.savings import constants
from costvar.savings.extract import Extract
from costvar.savings.record import Member, Record, Unit, Worth


@dataclass(frozen=True)
class Amounts:
    amount: Array  # Never below zero: money is this times `sign`.
    exposure: Array | float  # For a price, the units bought.
    units: Array
    billed: Array  # The money on the lines themselves.
    known: Flags


def sign(worth: Worth) -> int:
    """-1 for a practice that saves money, whose cost is therefore below zero."""
    return -1 if (worth.effect or 0) < 0 else 1


def amounts(
    extract: Extract, record: Record, members: Mapping[str, Member], worth: Worth
) -> Amounts:
    keys = extract.keys_of(members)
    items = extract.items.loc[sorted(keys)]
    if worth.effect is None:
        keys = {key: keys[key] for key in items.index[items["is_billed"].astype(bool)]}
    feeds = items["domain"].mask(items["is_billed"].astype(bool), "supply")
    known = extract.has_feed({*feeds} if worth.effect and keys else {"supply"})
    units, billed = extract.column(extract.units, keys), extract.column(extract.cost, keys)
    if worth.effect is not None:
        uses = units if record.labels["lever"] == "quantity" else 1.0 * (units > 0)
        return Amounts(uses * abs(worth.effect), 1.0, units, billed, known)
    counted, spent = np.zeros((2, extract.count))
    for key in sorted(keys):
        unit = members[keys[key]].unit
        own = units_of(extract, key, unit)
        counted, spent = counted + own, spent + own * price_of(extract, unit)
    if record.is_price:
        # A line that is free, or has not been costed yet, shows no price.
        return Amounts(
            billed, counted * (billed > 0) * _market(extract, worth.basket), units, billed, known
        )
    return Amounts(spent * (1 - worth.displaced), 1.0, units, billed, known)


def _market(extract: Extract, basket: Mapping[str, float]) -> Array | float:
    """For each stay's month, the median of other items' prices over what they were."""
    keys = sorted(basket.keys() & set(extract.items.index))
    if len(keys) < constants.FEWEST_PRICES:
        return 1.0
    at, month = extract.items.index.get_indexer(keys), numbered(extract.month)
    cost, units = (
        (members_of(month) @ each[:, at]).toarray() for each in (extract.cost, extract.units)
    )
    levels = pd.DataFrame(ratio(cost, units * [basket[key] for key in keys], np.nan))
    return levels.where(levels > 0).median(axis=1).fillna(1).to_numpy()[month]


def price_of(extract: Extract, unit: Unit) -> Array:
    return extract.by_group("facility", unit.prices, unit.prices[""])


def units_of(extract: Extract, key: str, unit: Unit) -> Array:
    """Each stay's units of an item, in the unit that it had before the start.

    A unit's cost may leap because its price did, or because vials are now counted in milligrams.
    Only in the second case does a stay's count move against it, and its cost stay as it was.
    """
    units, cost = (extract.column(each, [key]) for each in (extract.units, extract.cost))
    worth = ratio(cost, price_of(extract, unit))
    leap = np.log(ratio(worth, units * (worth > 0), 1))
    rows = np.flatnonzero(np.abs(leap) > np.log(constants.LEAP))
    if len(rows):
        alike = numbered(extract.month[rows], leap[rows] > 0)
        by_count, by_cost = (
            np.abs(np.log(sums(alike, each[rows]) / np.bincount(alike)[alike] / unit.usual))
            for each in (units, worth)
        )
        units[rows] = np.where(by_cost < by_count, worth[rows], units[rows])
    return units


def held_unit(extract: Extract, key: str, within: Flags) -> Unit:
    """From the last twelve months in which these stays had the item."""
    units, cost = (extract.column(each, [key]) * within for each in (extract.units, extract.cost))
    is_recent = extract.month > extract.month[units > 0].max() - 12
    index, facilities = extract.groups["facility"]
    stays, units, cost = (np.bincount(index, each * is_recent) for each in (units > 0, units, cost))
    common = np.flatnonzero(stays >= constants.FEWEST_STAYS)
    prices = {"": cost.sum() / units.sum()} | {
        facilities[at]: cost[at] / units[at] for at in common
    }
    return Unit(prices=prices, usual=units.sum() / stays.sum())
