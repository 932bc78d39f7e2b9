"""Each practice's true money, in closed form from the parameters.

Given the patient and the habits, items are chosen independently, so a stay's expected cost needs
only six sums over items. Changing one habit swaps one item's part of them. This holds while
only items of the kind "once" act on days or complications.
"""

from typing import Any

import numpy as np
import pandas as pd

from .care import COMPLICATION_STRETCH
from .catalogue import Choice, Item, choice
from .patients import FAMILIES, Stays

LARGE_DRIVER = 0.0015  # Of the year's cost.


class Expectation:
    """Expected costs of the stays discharged in the latest 12 months."""

    def __init__(self, items: dict[str, Item], s: Stays) -> None:
        self.items, self.s, self.sums = items, s, np.zeros((6, s.n))
        self.rows = {name: i.rows[s.month[i.rows] >= 24] for name, i in items.items()}
        for name, item in items.items():
            if not item.after:
                self.sums[:, self.rows[name]] += self.terms(item, self.own(item))
        self.year = self.cost(self.sums, np.arange(s.n)).sum()

    def own(self, item: Item) -> Choice:
        return choice(item, self.s, self.rows[item.name], item.decider[self.rows[item.name]])

    def peers(self, item: Item) -> Choice:
        """The mean of every decider's choice, weighted by eligible stays in the DRG family."""
        rows = self.rows[item.name]
        family = self.s.family[rows]
        stays = np.zeros((len(item.habits), len(FAMILIES)))
        np.add.at(stays, (item.decider[rows], family), 1)
        mean = Choice(*(np.zeros_like(part) for part in self.own(item)))
        for decider, weights in enumerate(stays / stays.sum(axis=0).clip(1)):
            at = np.flatnonzero(weights[family])
            theirs = choice(item, self.s, rows[at], np.full(len(at), decider))
            for total, part in zip(mean, theirs, strict=True):
                total[at] += (part.T * weights[family[at]]).T
        return mean

    def terms(self, item: Item, chosen: Choice) -> np.ndarray:
        """Cost a stay, a day and a complication; log effects on days, complications and both."""
        rows, (chance, amount, shares) = self.rows[item.name], chosen
        prices = item.prices - self.items["Ward bed day"].prices * (item.category == "icu")
        spent = chance * (shares @ item.ratios) * prices[self.s.facility[rows], self.s.month[rows]]
        terms = np.zeros((6, len(rows)))
        terms[{"once": 0, "complication": 2}.get(item.kind, 1)] = spent * amount
        if item.kind == "daily":
            terms[0] = spent * (1 - amount)
        terms[3:] = np.log1p(np.outer([item.days - 1, item.harm - 1, 0], chance))
        terms[5] = np.log1p((item.days * item.harm - 1) * chance)
        for other in self.items.values():
            if other.after[1:] == item.name:  # It shares this item's eligible stays.
                allowed = chance if other.after[0] == "+" else 1 - chance
                terms += allowed * self.terms(other, self.own(other))
        return terms

    def cost(self, sums: np.ndarray, rows: np.ndarray) -> np.ndarray:
        risk, (pace, harm, both) = self.s.complication_risk[rows], np.exp(sums[3:])
        later = self.s.later_days[rows] * (pace + COMPLICATION_STRETCH * risk * both)
        return sums[0] + sums[1] * (1 + risk * harm + later) + sums[2] * risk * harm

    def saving(self, item: Item, instead: Choice, *, indirect: bool = True) -> np.ndarray:
        """For each eligible stay, its cost as it is less its cost under another choice."""
        rows = self.rows[item.name]
        change = self.terms(item, instead) - self.terms(item, self.own(item))
        change[3:] *= indirect
        return self.cost(self.sums[:, rows], rows) - self.cost(self.sums[:, rows] + change, rows)

    def overpaid(self, item: Item) -> np.ndarray:
        """For each eligible stay, what its facility pays above the volume-weighted price."""
        rows, own = self.rows[item.name], self.own(item)
        volume, facility, month = own.chance * own.amount, self.s.facility[rows], self.s.month[rows]
        usual = np.bincount(facility, volume, 5) @ item.prices / max(volume.sum(), 1e-9)
        return volume * (item.prices - usual)[facility, month]


def break_even(items: dict[str, Item], s: Stays) -> None:
    """Price each drug that pays for itself at what it saves in days."""
    year = Expectation(items, s)
    for item in items.values():
        if item.quirk == "breaks_even" and len(year.rows[item.name]):
            never = year.own(item)._replace(chance=np.zeros(len(year.rows[item.name])))
            spent = year.saving(item, never, indirect=False).sum()
            item.prices *= 1 - year.saving(item, never).sum() / spent


def practices(items: dict[str, Item], s: Stays, codes: pd.DataFrame) -> list[dict[str, Any]]:
    """The entries of truth.json."""
    year, entries = Expectation(items, s), dict[str, dict[str, Any]]()
    for number, item in enumerate(items.values()):
        if not item.lever:
            continue
        rows, families = year.rows[item.name], len(np.unique(s.family[item.rows]))
        money: np.ndarray = np.zeros(len(item.habits))
        direct = money
        if not item.trap and item.lever == "price":
            money = direct = np.bincount(item.decider[rows], year.overpaid(item))
        elif not item.trap:
            peers = year.peers(item)
            money = np.bincount(item.decider[rows], year.saving(item, peers))
            direct = np.bincount(item.decider[rows], year.saving(item, peers, indirect=False))
        above, by_facility = np.flatnonzero(money >= 0.01), item.owner == "facility"
        ids = s.facility_ids if by_facility else s.provider_ids
        owners = {str(ids[owner]): round(float(money[owner]), 2) for owner in above}
        total, pooled = round(sum(owners.values()), 2), item.trap.startswith("Items")
        tags = {
            "hospital_wide": families > len(FAMILIES) / 2 and not pooled,
            "few_families": families <= 2 and not pooled,
            "through_days": direct[above].sum() < total / 2,
            "large_driver": total > LARGE_DRIVER * year.year,
            "trap": item.trap,
        }
        local = item.trap.startswith(("Some hospitals", "Another code at")) or by_facility
        name = item.trap if pooled else ": ".join(filter(None, [item.trap, item.name]))
        own = codes[codes["item"] == number]
        known = {*own.item_code.dropna(), *own.code.dropna()}
        entries[name] = {
            "name": name,
            "lever": item.lever,
            "codes": sorted(known.union(entries.get(name, {}).get("codes", []))),
            "item_group": item.name if item.lever == "product" else None,
            "true_money": total,
            "owner": "facility" if local or item.lever == "price" else "provider",
            "tags": [tag for tag, applies in tags.items() if applies],
            "owners": owners,
        }
    wages = {"name": "Wages and accounting differ: Ward bed day", "lever": "price"}
    bed = next(iter(entries.values())) | wages | {"owner": "facility"}
    return [*entries.values(), bed]
