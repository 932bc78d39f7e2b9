"""What each stay had of an initiative's items, in money, with prices or use held equal."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from costvar.opportunities.shrinkage import Array, Flags, ratio
from costvar.opportunities.stays import numbered, sums
from costvar.savings import constants
from costvar.savings.extract import Extract
from costvar.savings.record import Member, Record, Worth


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
    if record.is_price:
        # A line that is free, or has not been costed yet, shows no price.
        return Amounts(billed, units * (billed > 0), units, billed, known)
    if worth.effect is not None:
        uses = units if record.labels["lever"] == "quantity" else 1.0 * (units > 0)
        return Amounts(uses * abs(worth.effect), 1.0, units, billed, known)
    valued = [_at_held_prices(extract, key, members[keys[key]].prices) for key in sorted(keys)]
    return Amounts(
        sum(valued, np.zeros(extract.count)) * (1 - worth.displaced), 1.0, units, billed, known
    )


def _at_held_prices(extract: Extract, key: str, prices: Mapping[str, float]) -> Array:
    cost = extract.column(extract.cost, [key])
    held = extract.column(extract.units, [key]) * extract.by_group("facility", prices, prices[""])
    # Fewer units of a bigger pack are not less of the item.
    place = numbered(extract.month, extract.groups["facility"][0])
    dearer = ratio(sums(place, cost), sums(place, held))
    return np.where(dearer > constants.BIGGER_UNIT, cost, held)


def held_prices(extract: Extract, key: str, within: Flags) -> dict[str, float]:
    """The item's unit cost in the last twelve months in which these stays had it, by facility."""
    units, cost = (extract.column(each, [key]) * within for each in (extract.units, extract.cost))
    is_recent = extract.month > extract.month[units > 0].max() - 12
    index, facilities = extract.groups["facility"]
    stays, units, cost = (np.bincount(index, each * is_recent) for each in (units > 0, units, cost))
    common = np.flatnonzero(stays >= constants.FEWEST_STAYS)
    return {"": cost.sum() / units.sum()} | {facilities[at]: cost[at] / units[at] for at in common}
