"""What happens in each stay: orders, complications, days, deaths and the lines they leave."""

from types import SimpleNamespace

import numpy as np
import pandas as pd

from .catalogue import Item, choice
from .patients import Stays, expit, pick

Course = SimpleNamespace  # For each stay: days, complication, onset, died, icu_days.
COMPLICATION_STRETCH = 0.8  # A complication adds a day, and this share to the later days.


def whole(mean: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Round at random, keeping the mean, so that the same luck gives comparable counts."""
    return (mean + rng.random(len(mean))).astype(int)


def lines_of(
    item: Item, s: Stays, course: Course, used: np.ndarray, rng: np.random.Generator
) -> dict[str, np.ndarray]:
    """One item's lines. Luck is drawn for every eligible stay, whether or not it has the item."""
    rows, n = item.rows, len(item.rows)
    _, amount, shares = choice(item, s, rows, item.decider[rows])
    days, member = course.days[rows], pick(shares, rng.random(n))
    count, units, first = np.ones(n, int), np.ones(n, int), np.zeros(n, int)
    if item.kind == "daily":
        share = amount + np.minimum(amount, 1 - amount) * rng.uniform(-1, 1, n)
        count += whole((days - 1) * share, rng)
        if item.category == "pharmacy":
            first = ((days - count + 1) * rng.random(n) ** 3).astype(int)
    elif item.kind == "scattered":
        count = whole(days * amount * rng.gamma(2, 1 / 2, n), rng)
    else:
        shape = 14 if item.category == "operating room" else 3
        units += whole((amount - 1) * rng.gamma(shape, 1 / shape, n), rng)
        in_theatre = (s.minutes[rows] > 0) & (item.category not in ("lab", "imaging", "therapy"))
        prompt = in_theatre | (item.rate == 1) | ((item.days, item.harm, item.death) != (1, 1, 1))
        first = np.where(prompt, 0, days * rng.random(n) ** 2.5).astype(int)
        if item.kind == "complication":
            first, count = course.onset[rows], count * course.complication[rows]
    count = count * used[rows]
    if item.category == "icu":
        course.icu_days[rows] += count
    elif item.category == "room":
        first, count = course.icu_days[rows], count - course.icu_days[rows]
    at = np.repeat(np.arange(n), count)
    day = first[at] + np.arange(len(at)) - (count.cumsum() - count)[at]
    if item.kind == "scattered":
        day = (days[at] * rng.random(len(at))).astype(int)
    stay, member = rows[at], member[at]
    cost = item.prices[s.facility[stay], s.month[stay]] * item.ratios[member] * units[at]
    return {"stay": stay, "day": day, "member": member, "quantity": units[at], "cost": cost}


def treat(items: dict[str, Item], s: Stays, luck: int) -> tuple[Course, pd.DataFrame]:
    """Each stay's course, and a line for each thing done, with `item` its place in `items`."""
    rng = np.random.default_rng([luck, 1])
    used: dict[str, np.ndarray] = {}
    effects = np.ones((3, s.n))
    for name, item in items.items():
        chance = choice(item, s, item.rows, item.decider[item.rows]).chance
        used[name] = np.zeros(s.n, bool)
        used[name][item.rows] = rng.random(len(chance)) < chance
        if item.after:
            used[name] &= used[item.after[1:]] == (item.after[0] == "+")
        effects[:, used[name]] *= np.array([[item.days], [item.harm], [item.death]])
    complication = rng.random(s.n) < s.complication_risk * effects[1]
    later = s.later_days * effects[0] * (1 + COMPLICATION_STRETCH * complication)
    days = 1 + complication + whole(later * rng.lognormal(-(0.5**2) / 2, 0.5, s.n), rng)
    danger = -4.5 + s.risk + 1.15 * s.severity + 0.9 * complication + np.log(effects[2])
    course = Course(days=days, complication=complication, died=rng.random(s.n) < expit(danger))
    course.onset = 1 + ((days - 1) * 0.6 * rng.random(s.n)).astype(int)
    course.icu_days = np.zeros(s.n, int)
    parts = []
    # Backwards, since the ward bed takes the days that the ICUs leave.
    for number, item in reversed(list(enumerate(items.values()))):
        lines = lines_of(item, s, course, used[item.name], np.random.default_rng([luck, 2, number]))
        parts.append(pd.DataFrame(lines).assign(item=number))
    return course, pd.concat(parts, ignore_index=True)
