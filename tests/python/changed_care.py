"""A small hospital whose care changes on a known day, as savings are measured from it."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from costvar.savings import acceptance, measure
from costvar.savings.record import Record

FIRST, START = 2023 * 12, 2025 * 12  # months
PRICES = {"drug": 100.0, "other": 100.0, "unrelated": 100.0, "icu": 2000.0, "ward": 800.0}
ITEMS = [*PRICES, "order", "anaemia"]
CODES = pd.DataFrame(
    {
        "code_id": range(len(ITEMS)),
        "item_id": range(len(ITEMS)),
        "name": ITEMS,
        "own_practice_id": ITEMS,
        "exposure_key": ITEMS,
        "domain": ["supply"] * 5 + ["order_set", "diagnosis"],
        "is_billed": [True] * 5 + [False] * 2,
        "is_bought": [True] * 3 + [False] * 4,
        "cost_category": ["drug"] * 3 + ["icu", "room", None, None],
        "item_group": None,
    }
)


@dataclass
class Hospital:
    stays: pd.DataFrame
    units: pd.DataFrame  # a row for each stay, a column for each item
    prices: pd.DataFrame
    luck: np.ndarray

    @property
    def after(self):
        return (self.stays.month >= START).to_numpy()

    def moved(self, rows, item="drug", to=None):
        """These stays go without the item, or have another in its place."""
        units = self.units.copy()
        if to:
            units.loc[rows, to] += units.loc[rows, item]
        units.loc[rows, item] = 0
        return replace(self, units=units)

    def cut(self, share, **names):
        return self.moved(self.after & (self.luck < share), **names)

    def priced(self, rows, times):
        prices = self.prices.copy()
        prices.loc[rows, "drug"] *= times
        return replace(self, prices=prices)

    def only(self, rows):
        return Hospital(self.stays[rows], self.units[rows], self.prices[rows], self.luck[rows])

    def months(self, first=FIRST, last=START + 11):
        return self.only(self.stays.month.between(first, last).to_numpy())

    def spend(self):
        return (self.units * self.prices).to_numpy().sum()

    def had(self):
        rows, items = np.nonzero(self.units.to_numpy())
        cost = (self.units * self.prices).to_numpy()[rows, items]
        return pd.DataFrame(
            {
                "stay_id": self.stays.stay_id.to_numpy()[rows],
                "item_id": items,
                "units": self.units.to_numpy()[rows, items],
                "cost": cost,
                "variable_cost": 0.8 * cost,
            }
        )


def hospital(seed=0, count=12_000):
    """The drug goes to a tenth of some families, more with anaemia and with some providers."""
    rng = np.random.default_rng(seed)
    month, family = FIRST + rng.integers(36, size=count), rng.integers(8, size=count)
    provider, days = rng.integers(12, size=count), 1 + rng.poisson(4, count)
    dates = {"year": month // 12, "month": month % 12 + 1, "day": rng.integers(1, 29, count)}
    stays = pd.DataFrame(
        {
            "stay_id": 7_000_000 + np.arange(count),
            "month": month,
            "discharged_on": pd.to_datetime(pd.DataFrame(dates)),
            "drg_system": "APR-DRG",
            **dict.fromkeys(["drg_family", "like_patients", "tier"], family.astype(str)),
            "facility": np.where(provider < 6, "North", "South"),
            "service": "Medicine",
            "provider": np.char.add("PR", provider.astype(str)),
            "age": rng.integers(20, 90, count),
            "is_planned": False,
            "days": 1.0 * days,
            "is_cut_short": False,
            **{name: rng.random(count) < 0.05 for name in ("death", "complication", "readmission")},
        }
    )
    anaemia, icu = rng.random(count) < 0.2, np.minimum(rng.poisson(2, count), days)
    icu *= rng.random(count) < 0.3
    chance = 0.15 * (family < 5) * np.exp(rng.normal(0, 0.3, 12))[provider] * (1 + 2 * anaemia)
    units = {
        "drug": (rng.random(count) < chance) * (2 + rng.poisson(2, count)),
        "other": (rng.random(count) < 0.03) * 4,
        "unrelated": (rng.random(count) < 0.05) * 4,
        "icu": icu,
        "ward": days - icu,
        "order": rng.random(count) < 0.3,
        "anaemia": anaemia,
    }
    prices = pd.DataFrame(PRICES, stays.index).reindex(columns=ITEMS, fill_value=0.0)
    return Hospital(stays, pd.DataFrame(units, dtype=float), prices, rng.random(count))


def accepted(name="P1", item="drug", starts_on="2025-01-01", family=None, is_price=False):
    """A row of int_initiative_codes."""
    return {
        "finding_id": name,
        "starts_on": pd.Timestamp(starts_on),
        "drg_family": family,
        "family_name": family,
        "is_price": is_price,
        "is_named": True,
        "code_id": ITEMS.index(item),
        "practice_id": name,
    }


@dataclass
class Measured:
    table: pd.DataFrame

    def part(self, part, name="P1"):
        return self.table[(self.table.part == part) & (self.table.finding_id == name)]

    def total(self, name="P1"):
        months = self.part("month", name)
        total = self.part("initiative", name).iloc[0].copy()
        total["saving"] = (months.baseline_cost - months.actual_cost).sum()
        total["margin"] = 1.96 * months.cumulative_error.iloc[-1] if len(months) else None
        return total

    def months(self, name="P1"):
        columns = ["stays", "baseline_cost", "actual_cost", "saving_error", "cumulative_error"]
        return self.part("month", name).set_index("month")[columns].astype(float).round(2)

    @property
    def stored(self):
        records = map(Record.model_validate_json, self.table.record.dropna())
        return {each.finding_id: each for each in records}


def measured(care, *initiatives, earlier=None, finding=None, codes=CODES, basis="direct cost"):
    initiatives = pd.DataFrame(initiatives or [accepted()])
    rows = pd.DataFrame([finding] if finding else [], columns=acceptance.COLUMNS)
    table = measure.rows(
        initiatives,
        dict.fromkeys(initiatives.finding_id, rows),
        earlier.stored if earlier else {},
        Path(),
        basis,
        stays=care.stays,
        had=care.had(),
        codes=codes,
        gaps=pd.DataFrame(columns=["stay_id", "domain"]),
    )
    return Measured(table)
