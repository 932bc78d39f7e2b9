"""What a committee tries in the third year, and what really happens to each item."""

from copy import copy
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from . import calendar_effects, catalogue, patients, truth
from .calendar_effects import MONTHS, years_since
from .catalogue import BOUGHT, ENDINGS, SYLLABLES, Change, Choice, Item, choice
from .patients import FIRST_DAY, PROVIDERS, WITH_CATH, Stays, expit

# The fewest and most initiatives of each case, and their levers. The choosiest cases pick first.
CASES = {
    "price_fell": (2, 2, "use quantity product"),
    "like_priced_substitute": (2, 3, "use"),
    "less_use": (5, 6, "use"),
    "smaller_quantity": (3, 4, "quantity"),
    "cheaper_product": (2, 3, "product"),
    "lower_price": (2, 3, "price"),
    "case_mix_shift": (2, 2, "use quantity"),
    "already_falling": (2, 2, "use quantity product"),
    "regression_to_the_mean": (2, 2, "use quantity product"),
    "nothing_changed": (2, 2, "use quantity product price"),
}
WORKED = ("less_use", "smaller_quantity", "cheaper_product", "lower_price")
STARTS = {"2025-01-01": 0.68, "2025-01-15": 0.08, "2025-02-01": 0.08}
STARTS |= {"2025-02-17": 0.08, "2025-03-01": 0.08}


@dataclass
class Initiative:
    item: str
    case: str
    start: np.datetime64
    tags: list[str] = field(default_factory=list)
    otherwise: dict[str, Item] = field(default_factory=dict)  # Its items, had it not been tried.
    grouped: bool = False  # Whether those items share an item_group.
    repriced: np.ndarray | None = None  # For each stay, a multiple of the catalogue's price.


def acts_on_days(item: Item) -> bool:
    return (item.days, item.harm) != (1, 1)


def replaceable(item: Item, items: dict[str, Item]) -> bool:
    """Whether it can be given a substitute. ICU days and followed items already have one."""
    followed = any(other.after[1:] == item.name for other in items.values())
    return item.lever == "use" and not (followed or item.category == "icu" or acts_on_days(item))


def suits(item: Item, case: str, items: dict[str, Item]) -> bool:
    if item.trap or item.days < 1 or not len(item.rows) or item.lever not in CASES[case][2].split():
        return False
    if case == "like_priced_substitute":
        return replaceable(item, items)
    if acts_on_days(item):
        return case == "less_use"
    return case != "price_fell" or item.category in ("pharmacy", "blood")


def agenda(items: dict[str, Item], rng: np.random.Generator) -> list[Initiative]:
    """Initiatives on different items, among those where habits or prices really differ."""
    chosen: dict[str, Initiative] = {}
    for case, (fewest, most, _) in CASES.items():
        free = [i for i in items.values() if i.name not in chosen and suits(i, case, items)]
        appeal = np.array([1 + acts_on_days(item) for item in free])
        count = rng.integers(fewest, most + 1)
        for at in rng.choice(len(free), count, replace=False, p=appeal / appeal.sum()):
            start = np.datetime64(rng.choice(list(STARTS), p=list(STARTS.values())))
            chosen[free[at].name] = Initiative(free[at].name, case, start)
    return [chosen[name] for name in sorted(chosen)]


def cut(item: Item, share: np.ndarray) -> Change:
    """Remove each stay's share of the use, of the units that are a choice, or of dear products."""

    def change(chosen: Choice, rows: np.ndarray) -> Choice:
        if item.lever == "use":
            return chosen._replace(chance=chosen.chance * (1 - share[rows]))
        if item.lever == "quantity":
            optional = (chosen.amount - (item.kind == "once")) * min(1.5 * item.spread, 1)
            return chosen._replace(amount=chosen.amount - optional * share[rows])
        shares = chosen.shares * (1 - share[rows, None])
        shares[:, 0] += share[rows]
        return chosen._replace(shares=shares)

    return change


def decline(s: Stays, rng: np.random.Generator) -> np.ndarray:
    """A straight or a slowing fall, begun before the data or in their first ten months."""
    years = years_since(FIRST_DAY + max(int(rng.integers(-200, 300)), 0), s).clip(0)
    if rng.random() < 0.5:
        return rng.uniform(0.12, 0.25) * years
    return 1 - rng.uniform(0.6, 0.85) ** years


def uptake(tried: Initiative, item: Item, s: Stays, rng: np.random.Generator) -> np.ndarray:
    """For each stay, the share of the old practice that is given up."""
    years = years_since(tried.start, s)
    share = rng.uniform(0.3, 0.9) * (years >= 0)
    if rng.random() < 0.45:
        share *= (years / rng.uniform(2 / 12, 6 / 12)).clip(0, 1)
        tried.tags.append("ramps_up")
    who = rng.random()
    if who < 0.15:
        dearest = item.prices[:WITH_CATH].mean(axis=1).argmax()
        share *= s.facility == (dearest if item.lever == "price" else rng.integers(WITH_CATH))
        tried.tags.append("one_facility")
    elif who < 0.45 and item.lever != "price":
        willing = rng.permutation(PROVIDERS) < rng.uniform(0.45, 0.8) * PROVIDERS
        share *= willing[s.consultant if item.owner == "consultant" else s.provider]
        tried.tags.append("some_providers")
    return share


def add_substitute(
    tried: Initiative, items: dict[str, Item], s: Stays, rng: np.random.Generator
) -> None:
    """Stock another item, for stays without the first. It takes over use that was given up."""
    old, new = tried.otherwise[tried.item], items[tried.item]
    alike, rare = tried.case == "like_priced_substitute", rng.random() < 0.4
    other = copy(old)
    other.name = "".join(rng.choice(SYLLABLES, 4)).title() + ENDINGS.get(old.category, "")
    other.after, other.quirk, other.changes = f"-{old.name}", "", ()
    other.rate = old.rate * (0.005 if rare else rng.uniform(0.2, 0.7))
    other.habits = rng.permutation(old.habits)
    other.prices = old.prices * (rng.uniform(0.97, 1.03) if alike else rng.uniform(0.15, 0.6))
    calendar_effects.wobble(other, rng)
    taken = 1 if alike else rng.uniform(0.3, 0.8)

    def take_over(chosen: Choice, rows: np.ndarray) -> Choice:
        was, now = (choice(item, s, rows, item.decider[rows]).chance for item in (old, new))
        chance = ((1 - was) * chosen.chance + taken * (was - now)) / (1 - now)
        return chosen._replace(chance=chance)

    tried.otherwise[other.name], items[other.name] = copy(other), other
    other.changes, tried.grouped = (take_over,), rng.random() < 0.5
    tried.tags.append("substitute_in_group" if tried.grouped else "substitute_in_no_group")
    tried.tags += ["substitute_was_rare"] * rare


def turn_away(tried: Initiative, item: Item, s: Stays, rng: np.random.Generator) -> np.ndarray:
    """Each patient's weight, once the families that most need an item go elsewhere, sick first."""
    families = np.unique(s.family[item.rows])
    needy = rng.permutation(families)[: min((len(families) + 1) // 2, 3)]
    item.family_shift = item.family_shift + np.isin(np.arange(len(item.family_shift)), needy)
    gone = np.isin(s.family, needy) & (s.discharge_day >= tried.start)
    return 1 - gone * rng.uniform(0.45, 0.8) * expit(1 + s.severity)


def play(tried: Initiative, items: dict[str, Item], s: Stays, rng: np.random.Generator) -> None:
    """Change the item as its case says."""
    item, case = items[tried.item], tried.case
    practice_changed = case in WORKED and item.lever != "price"
    if not item.quirk and rng.random() < 0.1:
        item.quirk = "new_code"
    tried.tags += ["renumbered"] * (item.quirk == "new_code")
    if case == "regression_to_the_mean":
        ahead = (tried.start.astype("M8[M]") - FIRST_DAY.astype("M8[M]")).astype(int) - MONTHS
        high = (ahead > 0) & (ahead <= rng.integers(3, 9))
        item.drift = item.drift + high * rng.uniform(0.25, 0.5) * calendar_effects.looseness(item)
    if case == "already_falling" or (practice_changed and rng.random() < 0.2):
        item.changes += (cut(item, decline(s, rng)),)
        tried.tags.append("prior_decline")
    if case == "price_fell" or (
        practice_changed and item.category in BOUGHT and rng.random() < 0.3
    ):
        factor = rng.uniform(0.3, 0.7) if case == "price_fell" else rng.choice([0.7, 0.85, 1.25])
        tried.repriced = np.where(s.discharge_day >= tried.start + rng.integers(45), factor, 1)
        tried.tags.append("price_change")

    tried.otherwise[item.name] = copy(item)
    if case == "lower_price":
        # A new contract aims a tenth below the best price that any facility had.
        paid = item.prices.mean(axis=1)
        gap = 1 - 0.9 * paid[s.facility[item.rows]].min(initial=paid.max()) / paid
        tried.repriced = 1 - uptake(tried, item, s, rng) * gap[s.facility]
    elif practice_changed or case == "like_priced_substitute":
        item.changes += (cut(item, uptake(tried, item, s, rng)),)
        if replaceable(item, items) and (not practice_changed or rng.random() < 0.4):
            add_substitute(tried, items, s, rng)


def stage(stays: int, rng: np.random.Generator) -> tuple[Stays, dict[str, Item], list[Initiative]]:
    """The patients who came, the items as they were really used, and the initiatives."""
    s = patients.admit(round(stays * calendar_effects.SPARE), rng)
    items = catalogue.stock(s, rng, differs=True)
    initiatives, weights = agenda(items, rng), calendar_effects.demand(s, rng)
    for tried in initiatives:
        if tried.case == "case_mix_shift":
            weights *= turn_away(tried, items[tried.item], s, rng)
    calendar_effects.keep(stays, weights, s, items, rng)
    truth.break_even(items, s)
    for item in items.values():
        calendar_effects.wobble(item, rng)
    for tried in initiatives:
        play(tried, items, s, rng)
    return s, items, initiatives


def record(
    tried: Initiative, items: dict[str, Item], lines: pd.DataFrame, book: pd.DataFrame
) -> None:
    """Put an initiative's prices in the lines, and its item_group in the code book."""
    numbers = [list(items).index(name) for name in tried.otherwise]
    if tried.grouped:
        book.loc[book["item"].isin(numbers), "item_group"] = f"{tried.item} class"
    if tried.repriced is not None:
        # Among products it is the brands whose price moves, and the cheapest stays as it is.
        moved = (lines["item"] == numbers[0]) & (
            lines.member >= (items[tried.item].lever == "product")
        )
        lines.loc[moved, "cost"] *= tried.repriced[lines.stay[moved]]
