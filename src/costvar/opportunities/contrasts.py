"""One DRG family's stays with an exposure, against like stays of the same provider without it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.special import ndtri

from costvar.opportunities import constants
from costvar.opportunities.regression import Contrast, Design, Estimate, Groups, indicators
from costvar.opportunities.shrinkage import Array, Index, Z, ratio
from costvar.opportunities.stays import Stays, filled, numbered

OUTCOMES = ("death", "complication", "facility_discharge", "readmission")
# Any one of the four outcomes can veto a saving, so their intervals hold together at 95%.
MARGINS = {"extra_days": Z} | dict.fromkeys(OUTCOMES, float(-ndtri(0.025 / len(OUTCOMES))))
MOST_CATEGORIES = 24
Estimates = dict[str, Estimate]


class Costs:
    """Each stay's cost in parts: by category and, last, the variable cost."""

    def __init__(self, stays: Stays, lines: pd.DataFrame) -> None:
        lines = lines.sort_values(["stay_id", "cost_category"])
        totals = lines.groupby("cost_category")["cost"].sum().round(2)
        self.names = [*sorted(totals.nlargest(MOST_CATEGORIES).index), "Other"]
        at = np.searchsorted(stays.ids, lines["stay_id"]), self.place(lines["cost_category"])
        self.whole, self.unnamed = np.zeros((2, stays.count, len(self.names) + 1))
        amounts = lines[["cost", "unnamed_direct_cost", "unnamed_variable_cost"]]
        whole, unnamed, variable = np.nan_to_num(amounts.to_numpy(float)).T
        np.add.at(self.whole, at, whole)
        np.add.at(self.unnamed, at, unnamed)
        np.add.at(self.unnamed[:, -1], at[0], variable)
        self.whole[:, -1] = np.nan_to_num(stays.numbers("variable_cost"))

    def place(self, categories: pd.Series) -> Index:
        return pd.Index(self.names[:-1]).get_indexer(categories) % len(self.names)


def capped(parts: Array) -> Array:
    """Each stay's parts, scaled down where one stay alone could otherwise make a finding."""
    totals = parts[:, :-1].sum(axis=1) if parts.ndim > 1 else parts
    scale = ratio(np.minimum(totals, np.quantile(totals, 0.995, method="lower")), totals, 1)
    return (parts.T * scale).T


class Family:
    """Its `designs` hold fixed the patient, then also any complication, then also the days."""

    def __init__(self, stays: Stays, costs: Costs, rows: Index) -> None:
        self.stays, self.rows = stays, rows
        self.groups = Groups(numbered(stays.owner[rows], stays.facility[rows]))
        self.whole, self.unnamed = capped(costs.whole[rows]), capped(costs.unnamed[rows])
        self.cost, self.days = self.whole[:, :-1].sum(axis=1), capped(stays.days[rows])
        self.like, self.mishaps = indicators(stays.like[rows]), stays.mishaps[rows]
        self.state = np.column_stack([self.like, stays.state[rows]])
        self.operation, length = indicators(stays.operation[rows]), stays.length[rows]
        later: list[list[Array]] = [[], [self.mishaps], [self.mishaps, length, self.days]]
        self.designs = [self.design(self.operation, self.state, *each) for each in later]
        self.crude = [self.design(self.operation, *each) for each in later]
        self.equal_days = self.design(self.operation, self.state, length)

    def design(self, *covariates: Array) -> Design:
        return Design(self.groups, self.stays.month[self.rows], *covariates)

    def weigh(
        self, amounts: Array, eligible: Array, hours: Array, usual: Array, is_daily: bool
    ) -> tuple[Estimates, Array]:
        """Effects by each route, and the direct one in parts. `usual` is as in `usual_hours`."""
        lasts = 24 * self.stays.days[self.rows, None]
        median, late = np.nan_to_num(usual.T)
        # Only a stay that lasts can get a late order, so it is compared with those that lasted.
        contrast = Contrast(self.groups, amounts, eligible * (lasts >= median))
        landmark = np.minimum(late, np.maximum(np.median(lasts), median))
        early = Contrast(self.groups, amounts * (hours <= landmark), eligible * (lasts >= landmark))
        unnamed, log_days = self.unnamed[:, :-1].sum(axis=1), np.log1p(self.days)
        log_cost = np.log((unnamed + (self.cost - unnamed).mean()).clip(self.cost.mean() / 100))
        # Each route is tested on a log scale, where noise is least, and sized on its own.
        routes = {
            "complications": [self.mishaps[:, 0]] * 2,
            "days": [log_days, ratio(self.days, self.days.mean())],
            "direct": [log_cost, unnamed],
        }
        found = self.quality(
            contrast, self.equal_days if is_daily else self.designs[0], self.designs[0]
        )
        for name, design, crude in zip(routes, self.designs, self.crude, strict=True):
            both = contrast.effects(design, np.column_stack(routes[name]), crude)
            found[f"{name}_test"], found[name] = both
        gauges = np.column_stack([self.stays.severity[self.rows], log_days, self.mishaps[:, 1]])
        found["severity"], found["length"], found["later"] = contrast.effects(self.crude[0], gauges)
        (found["landmark"],) = early.effects(self.designs[1], log_days[:, None])
        parts = contrast.effects(self.designs[2], self.unnamed)
        return found, np.column_stack([each.value for each in parts])

    def quality(
        self, contrast: Contrast, design: Design, cruder: Design | None = None
    ) -> Estimates:
        known = [self.stays.numbers(f"has_{name}")[self.rows] for name in OUTCOMES]
        found = contrast.effects(design, np.column_stack([self.days, *map(filled, known)]), cruder)
        # An unknown outcome was set to the usual rate, which dilutes the difference.
        shares = [1, *np.isfinite(known).mean(axis=1)]
        return {
            name: replace(
                each, value=ratio(each.value, share), variance=ratio(each.variance, share**2)
            )
            for name, each, share in zip(MARGINS, found, shares, strict=True)
        }


def prices(families: Sequence[Family], of_days: bool) -> Array:
    """Each family's cost of a day, or a complication, in parts. A small one borrows the rest's."""
    slopes, stays = [], []
    for family in families:
        design, cause = family.designs[of_days], family.days if of_days else family.mishaps[:, 0]
        left = design.residual(cause[:, None])[:, 0]
        slopes.append(ratio(left @ family.whole, left @ left))
        stays.append([min(max(design.spare, 0), (cause > 0).sum()) * (slopes[-1][:-1].sum() > 0)])
    own, borrowed = np.multiply(slopes, stays), constants.FEW**2
    return (own + borrowed * ratio(own.sum(axis=0), np.sum(stays))) / np.add(stays, borrowed)


def intervals(found: Estimates) -> pd.DataFrame:
    """Differences in days and outcomes. NaN where there are too few events to tell."""
    columns: dict[str, Array] = {}
    for name, z in MARGINS.items():
        each = found[name]
        events = each.information * (
            np.minimum(each.base + each.value.clip(0), 1 - each.base) if name in OUTCOMES else 1
        )
        value = np.where((events >= 2) & (each.variance > 0), each.value, np.nan)
        margin = z * np.sqrt(each.variance)
        columns |= {name: value, f"{name}_low": value - margin, f"{name}_high": value + margin}
    return pd.DataFrame(columns)
