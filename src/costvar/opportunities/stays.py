"""The sampled stays as arrays in a fixed order: who is like whom, and whose stay each is."""

import numpy as np
import pandas as pd
from scipy import sparse

from costvar.opportunities import constants
from costvar.opportunities.shrinkage import Array, Index


def numbered(*labels: pd.Series | np.ndarray) -> Index:
    """A number from 0 for each combination of labels, in their order. Blank is a label."""
    combined = np.zeros(len(labels[0]), np.intp)
    for each in labels:
        codes = pd.factorize(each, sort=True)[0] + 1
        combined = pd.factorize(combined * (codes.max(initial=0) + 1) + codes, sort=True)[0]
    return combined


def sums(groups: Index, values: Array) -> Array:
    """For each row, the sum over its group."""
    return np.bincount(groups, values)[groups]


def members_of(groups: Index) -> sparse.csc_array:
    """A matrix that sums the rows of each group."""
    return sparse.csc_array((np.ones(len(groups)), groups, np.arange(len(groups) + 1)))


def parts_of(groups: Index) -> list[Index]:
    """The rows of each group, in order."""
    return np.split(np.argsort(groups, kind="stable"), np.bincount(groups).cumsum()[:-1])


def filled(values: Array) -> Array:
    """Blanks become the mean of the rest."""
    known = np.isfinite(values)
    return np.where(known, values, values[known].mean() if known.any() else 0)


def common(labels: Index) -> Index:
    """The labels, with those too rare to be a group made one."""
    return np.where(np.bincount(labels)[labels] >= constants.FEW, labels, -1)


class Stays:
    def __init__(self, table: pd.DataFrame, orderers: pd.Series) -> None:
        self.table = table = table.sort_values("stay_id", ignore_index=True)
        self._numbers: dict[str, Array] = {}
        self.count = len(table)
        self.ids, self.weight = table["stay_id"].to_numpy(), self.numbers("weight")
        self.family, self.families = pd.factorize(table["drg_family"], sort=True)
        self.by_family = np.argsort(self.family, kind="stable")
        self.place = np.argsort(self.by_family)  # Of each stay, in `by_family`.
        self.family_rows = parts_of(self.family)
        self.facility = numbered(table["facility_id"])
        people = pd.Series([*table["provider_id"].unique(), *orderers.unique()])
        self.people = pd.Index(sorted(set(people.dropna())))
        self.attending = self.people.get_indexer(table["provider_id"])
        self.operation = numbered(self.family, common(numbered(self.family, table["procedure_id"])))
        self.like = numbered(
            self.operation, common(numbered(self.operation, table["diagnosis_id"]))
        )
        self.peers = numbered(self.like, self.facility)
        months = filled(self.numbers("month_number"))
        self.month, self.quarter = numbered(months), numbered((months.max() - months) // 3)

        self.days = filled(self.numbers("days"))
        self.severity = filled(np.log(self.numbers("expected_cost").clip(1e-4)))
        self.relative_severity = (
            self.severity - sums(self.like, self.severity) / np.bincount(self.like)[self.like]
        )
        age, kind = filled(self.numbers("age")) / 20, numbered(table["admission_type"])
        self.basics = np.column_stack([age, kind == np.bincount(kind).argmax()])
        expected_days = filled(np.log1p(self.numbers("expected_days")))
        self.state = np.column_stack([self.severity, expected_days, self.basics])
        # With no flags, any diagnosis that was not known on admission may be a complication.
        later = ("has_complication", "late_diagnoses", "is_cut_short", "has_death")
        self.mishaps = np.nan_to_num(np.column_stack([*map(self.numbers, later)]))
        self.mishaps[:, 1] = np.log1p(self.mishaps[:, 1])
        self.length = np.column_stack([np.log(self.days + 0.5), np.log(self.days + 4)])
        self.provider = np.where(self.numbers("is_chosen_by_outcome") > 0, -1, self.attending)
        # A stay with no provider of its own belongs to its facility.
        self.owner = np.where(self.provider >= 0, self.provider, len(self.people) + self.facility)
        self.owners = len(self.people) + self.facility.max() + 1

    def numbers(self, name: str) -> Array:
        if name not in self._numbers:
            self._numbers[name] = self.table[name].to_numpy(float, na_value=np.nan)
        return self._numbers[name]
