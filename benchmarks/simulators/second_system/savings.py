"""Each initiative's true saving: the expected cost without it, less that with it.

Both sides have the stays that really came, and every other initiative as it really went.
"""

from copy import copy
from typing import Any

import numpy as np
import pandas as pd

from .catalogue import Item
from .initiatives import Initiative
from .patients import FIRST_DAY, Stays
from .truth import Expectation


def at_held_prices(items: dict[str, Item], start: np.datetime64) -> dict[str, Item]:
    """The items, always at each facility's mean price of the 365 days before the start."""
    months = ((start - np.arange(1, 366)).astype("M8[M]") - FIRST_DAY.astype("M8[M]")).astype(int)
    held = {name: copy(item) for name, item in items.items()}
    for item in held.values():
        item.prices = np.outer(item.prices[:, months].mean(axis=1), np.ones(36))
    return held


def saved(tried: Initiative, year: Expectation) -> tuple[np.ndarray, np.ndarray]:
    """For each eligible stay, the saving on the item and its substitutes, and on all else."""
    item, rows = year.items[tried.item], year.rows[tried.item]
    if item.lever == "price":
        never = year.own(item)._replace(chance=np.zeros(len(rows)))
        discount = 0 if tried.repriced is None else 1 - tried.repriced[rows]
        return year.saving(item, never) * discount, np.zeros(len(rows))
    without = copy(year)
    without.items = year.items | at_held_prices(tried.otherwise, tried.start)
    old = without.items[tried.item]
    change = without.terms(old, without.own(old)) - year.terms(item, year.own(item))
    sums = year.sums[:, rows]
    whole = year.cost(sums + change, rows) - year.cost(sums, rows)
    change[3:] = 0
    direct = year.cost(sums + change, rows) - year.cost(sums, rows)
    return direct, whole - direct


def cents(money: np.ndarray) -> float:
    return round(float(money.sum()), 2) + 0.0  # Never minus zero.


def entries(
    initiatives: list[Initiative], items: dict[str, Item], s: Stays, book: pd.DataFrame
) -> list[dict[str, Any]]:
    """The entries of initiatives.json."""
    starts = {tried.start for tried in initiatives}
    held = {start: Expectation(at_held_prices(items, start), s) for start in starts}
    current, found = Expectation(items, s), []
    for tried in initiatives:
        lever = items[tried.item].lever
        direct, following = saved(tried, current if lever == "price" else held[tried.start])
        month = s.discharge_day[current.rows[tried.item]].astype("M8[M]")
        months = np.arange(tried.start.astype("M8[M]"), np.datetime64("2026-01"))
        monthly = {f"{each}-01": cents(direct[month == each]) for each in months}
        own = book[book["item"] == list(items).index(tried.item)]
        entry = {
            "name": tried.item,
            "case": tried.case,
            "lever": lever,
            "codes": sorted({*own.item_code.dropna(), *own.code.dropna()}),
            "item_group": next(iter(own.item_group.dropna()), None),
            "starts_on": str(tried.start),
            "true_saving": round(sum(monthly.values()), 2),
            "true_monthly": monthly,
            "true_following": cents(following),
            "tags": tried.tags,
        }
        found.append(entry)
    return found
