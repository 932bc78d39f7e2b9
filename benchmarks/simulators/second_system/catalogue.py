"""What can be ordered, what it costs, and each owner's habit of ordering it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from .patients import FAMILIES, PROVIDERS, WITH_CATH, WITH_ICU, Stays, expit

BOUGHT = ("pharmacy", "supply", "implant", "blood")  # Other categories carry local wages.
SYLLABLES = [consonant + vowel for consonant in "bcdflmnprstvz" for vowel in "aeio"]
ENDINGS = {"pharmacy": "mide", "lab": " assay", "supply": " kit", "imaging": " scan"}


@dataclass
class Item:
    """A row of items.csv, and what the seed makes of it."""

    name: str
    category: str
    price: float
    scope: str  # DRG families or services, "surgical" or "all".
    kind: str  # "once", "daily", "scattered" through the stay, or after a "complication".
    rate: float  # Share of eligible stays that have it.
    amount: float  # Units in a course; or share of later days; or units a day, if scattered.
    slope: float  # How strongly it follows severity.
    lever: str = ""
    owner: str = ""  # Whose habit it is: "provider", "consultant" or "facility".
    spread: float = 0
    days: float = 1  # Multipliers of later days, complication risk and odds of death.
    harm: float = 1
    death: float = 1
    members: str = ":1"  # Each product's label and relative price, cheapest first.
    after: str = ""  # "+item": only with that item. "-item": only without it.
    quirk: str = ""
    trap: str = ""
    rows: np.ndarray = field(init=False)  # The eligible stays.
    decider: np.ndarray = field(init=False)  # Whose habit applies, for every stay.
    habits: np.ndarray = field(init=False)  # Deciders by members.
    ratios: np.ndarray = field(init=False)
    family_shift: np.ndarray = field(init=False)
    prices: np.ndarray = field(init=False)  # Facilities by months.
    drift: np.ndarray = field(default_factory=lambda: np.zeros((5, 36)))  # Added to every habit.
    changes: tuple["Change", ...] = ()


class Choice(NamedTuple):
    """For each stay: the chance of an item, the mean amount, and each member's share."""

    chance: np.ndarray
    amount: np.ndarray
    shares: np.ndarray


Change = Callable[[Choice, np.ndarray], Choice]  # From the usual choice for some rows, a new one.


def shifted(share: float, shift: np.ndarray) -> np.ndarray:
    return np.ones(len(shift)) if share == 1 else expit(np.log(share / (1 - share)) + shift)


def choice(item: Item, s: Stays, rows: np.ndarray, decider: np.ndarray) -> Choice:
    """What these deciders would do for these stays."""
    chosen = usual_choice(item, s, rows, decider)
    for change in item.changes:
        chosen = change(chosen, rows)
    return chosen


def usual_choice(item: Item, s: Stays, rows: np.ndarray, decider: np.ndarray) -> Choice:
    habit, need = item.habits[decider], item.slope * s.severity[rows]
    family = item.family_shift[s.family[rows]]
    drift = item.drift[s.facility[rows], s.month[rows]]
    keen = habit[:, 0] * (item.lever == "use") + drift * (item.lever != "quantity")
    chance = shifted(item.rate, need + family + keen)
    more = 0.5 * need + (habit[:, 0] + drift) * (item.lever == "quantity")
    if item.kind == "daily":
        amount = shifted(item.amount, more + 0.5 * family)
    elif item.kind == "scattered":
        amount = item.amount * np.exp(more)
    else:
        usual = s.minutes[rows] if item.category == "operating room" else item.amount
        amount = 1 + (usual - 1) * np.exp(more)
    if len(item.ratios) == 1:
        return Choice(chance, amount, np.ones((len(rows), 1)))
    hard = s.hard[rows]
    dearer = 4.5 * hard - 2.3 if item.quirk == "by_diagnosis" else 0.7 * hard + need - 0.4
    appeal = np.exp(habit + (dearer + drift)[:, None] * np.linspace(0, 1, len(item.ratios)))
    return Choice(chance, amount, appeal / appeal.sum(axis=1, keepdims=True))


def background(rng: np.random.Generator) -> list[Item]:
    """Items with invented names that follow days, severity or a complication, and no habit."""
    causes = {"daily": "days", "scattered": "days", "once": "severity"}
    items: list[Item] = []
    for syllables in rng.permutation(np.unique(rng.choice(SYLLABLES, (340, 3)), axis=0)):
        category = str(rng.choice(list(ENDINGS), p=[0.45, 0.2, 0.28, 0.07]))
        kind = str(rng.choice([*causes, "complication"], p=[0.2, 0.28, 0.37, 0.15]))
        price = min(rng.lognormal(3 if causes.get(kind) == "days" else 4.4, 1.1), 2500)
        rate = min(rng.lognormal(-2.8, 0.8) * (40 / price) ** 0.4, 0.8)
        families = " ".join(rng.choice(FAMILIES.family, rng.integers(1, 8)))
        scope = "all" if rng.random() < 0.5 else families
        amount = rng.uniform(0.25, 0.85) if causes.get(kind) == "days" else rng.uniform(1, 2)
        name = "".join(syllables).title() + ENDINGS[category]
        item = Item(name, category, price, scope, kind, rate, amount, rng.uniform(0, 0.7), "use")
        item.trap = f"Items that follow {causes.get(kind, 'a complication')}"
        item.members = "standard:1|plus:1.6" if rng.random() < 0.08 else item.members
        item.owner = "consultant" if len(items) % 15 == 0 else ""
        items.append(item)
    return items


def draw_habits(item: Item, s: Stays, rng: np.random.Generator) -> np.ndarray:
    """Habits come as a continuum, as two camps, or as a few outliers among conformists."""
    size = (5 if item.owner == "facility" else PROVIDERS, len(item.ratios))
    if item.lever == "price" and item.owner:
        dear = rng.permutation(WITH_CATH)[0] == np.arange(5)[:, None]
        return dear + rng.normal(0, 0.12, size)
    noise, luck = rng.normal(size=size), rng.random(size)
    shapes = [noise, 0.45 * noise + 1.8 * ((luck < 0.4) - 0.4), 0.5 * noise + 2.3 * (luck < 0.15)]
    own = shapes[rng.choice(3, p=[0.55, 0.25, 0.2])]
    if item.owner == "facility":
        return (own - own.mean()) / own.std()
    culture = rng.normal(size=(5, size[1]))[s.home]
    return 0.87 * own + 0.35 * culture + 0.35 * s.style[:, None]


def stock(s: Stays, rng: np.random.Generator, differs: bool) -> dict[str, Item]:
    """Every item by name. The ward bed is first, and an item comes after any that it follows."""
    listed = pd.read_csv(Path(__file__).with_name("items.csv"), dtype={"scope": str})
    items = [Item(**row.dropna().to_dict()) for _, row in listed.iterrows()] + background(rng)
    wages, months = rng.normal(0, 0.09, 5), np.arange(36)
    for item in items:
        words = item.scope.split()
        scope = FAMILIES.family.isin(words) | FAMILIES.service.isin(words) | ("all" in words)
        scope |= (FAMILIES.minutes > 0) & ("surgical" in words)
        sites = {"needs_icu": WITH_ICU, "needs_cath": WITH_CATH}.get(item.quirk, 5)
        offered = (s.facility < sites) & (s.consulted | (item.owner != "consultant"))
        item.rows = np.flatnonzero(scope.to_numpy()[s.family] & offered)
        item.decider = getattr(s, item.owner or "provider")
        item.ratios = np.array([float(m.split(":")[1]) for m in item.members.split("|")])
        item.family_shift = rng.normal(0, 0.45, len(FAMILIES))
        if item.name == "Medical ICU day":
            item.family_shift = FAMILIES.risk.to_numpy()
        item.habits = draw_habits(item, s, rng) * item.spread * rng.lognormal(-0.05, 0.2) * differs
        item.days **= rng.uniform(0.8, 1.2)
        local = (wages + rng.normal(0, 0.05, 5)) * (item.category not in BOUGHT)
        if item.lever == "price" and item.owner:
            local = item.habits[:, 0]
        trend = rng.uniform(1.02, 1.07) ** ((months // 6) / 2)
        trend *= np.where((months >= rng.integers(12, 23)) & (item.quirk == "generic"), 0.3, 1)
        item.prices = item.price * np.outer(np.exp(local), trend)
    return {item.name: item for item in items}
