"""This run's stays and items, as arrays in a fixed order."""

from collections.abc import Iterable, Mapping
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from costvar.opportunities.shrinkage import Array, Flags
from costvar.savings.record import Member

LEVELS = ["facility", "service", "provider"]
GROUPS = ["drg_family", "like_patients", "tier", *LEVELS]
OUTCOMES = ["days", "death", "complication", "readmission"]
# What is known on admission, and what is known only of how the stay went.
STATE, COURSE = ["age", "is_planned"], ["log_days", "complication", "death", "is_cut_short"]


class Extract:
    def __init__(
        self, stays: pd.DataFrame, had: pd.DataFrame, codes: pd.DataFrame, gaps: pd.DataFrame
    ) -> None:
        """`had` has a row for each stay and item, `codes` for each code, `gaps` for each feed."""
        self.stays = stays = stays.sort_values("stay_id", ignore_index=True)
        self.count, self.month = len(stays), stays["month"].to_numpy(int)
        self.months: list[int] = np.unique(self.month).tolist()
        self.groups = {name: pd.factorize(stays[name], sort=True) for name in GROUPS}
        self.family, self.families = self.groups["drg_family"]
        self.numbers = {
            name: stays[name].to_numpy(float, na_value=np.nan)
            for name in {*STATE, *OUTCOMES, "is_cut_short"}
        }
        self.numbers["age"] = self.numbers["age"] / 20
        self.numbers["log_days"] = np.log(self.numbers["days"].clip(0) + 0.5)

        items = codes[codes["code_id"] == codes["item_id"]].sort_values("own_practice_id")
        self.items = items.set_index("own_practice_id")
        self.codes = codes.join(
            items.set_index("item_id")["own_practice_id"].rename("key"), "item_id"
        )
        rows = pd.Index(stays["stay_id"]).get_indexer(had["stay_id"])
        # An item that was credited in full was not used.
        is_kept = (rows >= 0) & ((had["cost"] > 0) | (had["cost"] == 0) & (had["units"] > 0))
        had, shape = had[is_kept], (self.count, len(items))
        cells = rows[is_kept], pd.Index(items["item_id"]).get_indexer(had["item_id"])
        self.units, self.cost, self.variable = (
            sparse.csc_array((values.to_numpy(float), cells), shape)
            for values in (
                had["units"].where(had["units"] > 0, 1),
                had["cost"],
                had["variable_cost"],
            )
        )
        self.gaps = {
            feed: stays["stay_id"].isin(ids).to_numpy()
            for feed, ids in gaps.groupby("domain")["stay_id"]
        }

    @cached_property
    def days(self) -> Array:
        return np.nan_to_num(self.numbers["days"].clip(0), nan=1) + 0.5

    def keys_of(self, members: Mapping[str, Member]) -> dict[str, str]:
        """Today's items that are these members, by name or by any code, each with its member."""
        by_code = self.codes.groupby("exposure_key")["key"].first() if members else {}
        found = {
            by_code[code]: key
            for key, member in members.items()
            for code in member.codes
            if code in by_code
        }
        return found | {key: key for key in members if key in self.items.index}

    def column(self, matrix: sparse.csc_array, keys: Iterable[str]) -> Array:
        """Each stay's sum over these items."""
        at = self.items.index.get_indexer(sorted(keys))
        return matrix[:, at[at >= 0]].sum(axis=1)

    def fact(self, name: str) -> Array:
        """One of the stay's numbers, or else whether it had the diagnosis of this key."""
        if name in self.numbers:
            return self.numbers[name]
        return 1.0 * (self.column(self.units, [name]) > 0)

    def by_group(self, name: str, values: Mapping[str, float], otherwise: float) -> Array:
        """Each stay's value, by its level of one group."""
        index, levels = self.groups[name]
        return np.array([values.get(level, otherwise) for level in levels], float)[index]

    def has_feed(self, feeds: Iterable[str]) -> Flags:
        """False for a stay whose feed was missing: it did not go without the item."""
        missing = [self.gaps[feed] for feed in feeds if feed in self.gaps]
        return ~np.any([np.zeros(self.count, bool), *missing], axis=0)
