"""What moves with the calendar, whatever a committee does: who comes, habits and prices."""

import numpy as np

from .catalogue import BOUGHT, Item
from .patients import FAMILIES, FIRST_DAY, Stays

MONTHS = np.arange(36)
WINTER = {"193": 0.3, "190": 0.25, "291": 0.1, "871": 0.08, "602": -0.15}  # January's extra share.
SPARE = 1.6  # Patients drawn for each one who comes, so that the busiest season has enough.


def years_since(day: np.datetime64, s: Stays) -> np.ndarray:
    return (s.discharge_day - day).astype(int) / 365.25


def demand(s: Stays, rng: np.random.Generator) -> np.ndarray:
    """How likely each patient is to come: seasons, growth, and busy months of a DRG family."""
    years = years_since(FIRST_DAY, s)
    winter = FAMILIES.family.map(WINTER).fillna(0).to_numpy()[s.family]
    growth = rng.normal(0.01, 0.03, len(FAMILIES))[s.family] * (years - 1.5)
    busy = rng.normal(0, 0.04, (len(FAMILIES), len(MONTHS)))[s.family, s.month]
    return (1 + winter * np.cos(2 * np.pi * (years - 0.04))) * np.exp(growth + busy)


def keep(
    count: int, weights: np.ndarray, s: Stays, items: dict[str, Item], rng: np.random.Generator
) -> None:
    """Leave `count` of the stays, in proportion to their weights."""
    kept = np.zeros(s.n, bool)
    kept[np.argsort(rng.random(s.n) / weights)[:count]] = True
    for name in vars(s).keys() - {"n", "home", "style", "facility_ids", "provider_ids"}:
        setattr(s, name, getattr(s, name)[kept])
    s.n, place = count, kept.cumsum() - 1
    for item in items.values():
        item.rows = place[item.rows[kept[item.rows]]]
        item.decider = getattr(s, item.owner or "provider")


def looseness(item: Item) -> float:
    """Counts that differ little between providers, such as minutes, also move little in time."""
    return item.spread if item.lever == "quantity" else 1


def wobble(item: Item, rng: np.random.Generator) -> None:
    """Give a habit runs of high and low months, shared and local, a season and a slight trend."""
    runs, memory = rng.normal(size=(6, len(MONTHS))), rng.uniform(0.1, 0.7)
    for month in MONTHS[1:]:
        runs[:, month] = memory * runs[:, month - 1] + np.sqrt(1 - memory**2) * runs[:, month]
    season = rng.uniform(0, 0.12) * np.cos(2 * np.pi * (MONTHS / 12 + rng.random()))
    trend = rng.normal(0, 0.025) * (MONTHS - 18) / 12
    item.drift = looseness(item) * (rng.uniform(0.04, 0.1) * (runs[0] + runs[1:]) + season + trend)
    item.prices = item.prices * rng.lognormal(0, 0.01 * (item.category in BOUGHT), (5, len(MONTHS)))
