"""Stays and their features, in one order whatever order the tables arrive in."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

Array = NDArray[Any]


class Stays:
    """A table of stays, with the long table of their features read one feature at a time.

    A feature's `kind` is `number` (no row means unknown), `count` (no row means none) or
    `category` (the value numbers the level).
    """

    def __init__(self, stays: pd.DataFrame, values: pd.DataFrame, features: pd.DataFrame) -> None:
        """`stays` has a row for each stay and DRG system."""
        # A family's stays share their columns of the design, so side by side they stay in cache.
        order = ["family_id", "stay_id"]
        self.table = stays.drop_duplicates("stay_id").sort_values(order, ignore_index=True)
        self.features = features.sort_values("feature_id", ignore_index=True)
        self.families: Array = self.table["family_id"].to_numpy(np.int64)
        self.cohorts = stays[["stay_id", "drg_system", "cohort_id", "is_large"]]
        rows = _positions(self.table["stay_id"], values["stay_id"])
        columns = _positions(self.features["feature_id"], values["feature_id"])
        read = columns >= 0
        cells = sparse.coo_array(
            (settled(values["value"].to_numpy()[read]), (rows[read], columns[read])),
            shape=(len(self), len(self.features)),
        )
        cells.has_canonical_format = True  # No cell repeats, and transposing sorts in linear time.
        self._values = cells.tocsr().tocsc()
        self._absent = np.where(self.features["kind"] == "count", 0.0, np.nan)

    def __len__(self) -> int:
        return len(self.table)

    def drgs(self, system: str) -> Array:
        """Each stay's `cohort_id` in this system, or 0 if it has none."""
        members = self.cohorts[self.cohorts["drg_system"] == system]
        numbers = np.zeros(len(self), np.int64)
        numbers[_positions(self.table["stay_id"], members["stay_id"])] = members["cohort_id"]
        return numbers

    def recorded(self, feature: int) -> tuple[Array, Array]:
        """The rows that have the feature at this position in `features`, and their values."""
        span = slice(*self._values.indptr[feature : feature + 2])
        return self._values.indices[span], self._values.data[span]

    def dense(self, features: Sequence[int] | Array) -> Array:
        """A column for each of a few features."""
        matrix = np.empty((len(self), len(features)), order="F")
        for column, feature in enumerate(features):
            rows, values = self.recorded(feature)
            matrix[:, column] = self._absent[feature]
            matrix[rows, column] = values
        return matrix


def settled(numbers: Array | pd.Series) -> Array:
    """Rounded to 11 digits. Engines differ in a float's last bit, which could change a tree."""
    bits = np.ascontiguousarray(numbers, float).view(np.int64)
    return ((bits + 2**15) & -(2**16)).view(float)


def _positions(ids: pd.Series, wanted: pd.Series) -> Array:
    """Where each wanted id is among the ids, or -1."""
    lookup = np.full(
        1 + max(part.to_numpy().max(initial=0) for part in (ids, wanted)), -1, np.int32
    )
    lookup[ids.to_numpy()] = np.arange(len(ids))
    return lookup[wanted.to_numpy()]
