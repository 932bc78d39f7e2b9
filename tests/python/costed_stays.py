"""Stays whose log cost is known by construction, in the tables that the interval models read."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from costvar.intervals import crossfit, scores, scoring
from costvar.intervals.stays import Stays

FEATURES = pd.DataFrame(
    [
        (1, "lab", "number", "measurement"),
        (2, "facility", "category", "encounter"),
        (3, "county code", "number", "fact"),
        (4, "drug", "count", "medication"),
        (5, "frailty", "number", "fact"),
        (6, "noise", "number", "fact"),
    ],
    columns=["feature_id", "feature", "kind", "domain"],
)


class Hospital(NamedTuple):
    stays: pd.DataFrame
    values: pd.DataFrame

    def read(self, chunk=1):
        """Only chunk 0 gets SHAP values."""
        return Stays(self.stays.assign(chunk=chunk), self.values, FEATURES)

    def with_cost(self, cost):
        return self._replace(stays=self.stays.assign(cost=cost))

    def scored(self, coverage=0.5):
        """One row per stay and system, with its bounds and flags."""
        stays = self.read()
        rows = scoring.score(*crossfit.fit(stays, coverage, seed=1), stays)
        rows = rows[rows["feature_id"] == scores.BASE].merge(self.stays)
        return rows.assign(
            high=rows["cost"] > rows["upper_cost"], low=rows["cost"] < rows["lower_cost"]
        )


def hospital(count, seed=0, drgs=120):
    """A long tail of DRGs. `centre` and `spread` are the true mean and deviation of log cost."""
    rng = np.random.default_rng(seed)
    shares = 1 / np.arange(1, drgs + 1) ** 1.2
    drg = rng.choice(drgs, count, p=shares / shares.sum())
    lab, frailty, noise = rng.normal(size=(3, count))
    facility, county = rng.integers(0, 30, (2, count))
    drug = rng.random(count) < 0.3
    centre = (
        rng.normal(9, 0.6, drgs)[drg]
        + rng.normal(0, 0.2, 30)[facility]
        + rng.normal(0, 0.2, 30)[county]
        + 0.2 * lab
        + 0.3 * (lab > 0) * (frailty > 0)
        + np.where(drg % 2, 0.4, -0.2) * drug
    )
    spread = 0.4 * np.exp(0.3 * lab + rng.normal(0, 0.2, drgs)[drg])
    stays = pd.DataFrame(
        {
            "stay_id": np.arange(count) + 1,
            "drg_system": "APR-DRG",
            "cohort_id": drg + 1,
            "family_id": drg + 1,
            "is_large": np.bincount(drg)[drg] >= 50,
            "patient_hash": rng.choice(rng.integers(0, 2**48, count), count),
            "cost": np.exp(centre + spread * rng.normal(size=count)),
            "days": 1.0 + rng.poisson(np.exp(1 + 0.3 * lab)),
            "centre": centre,
            "spread": spread,
        }
    )
    columns = [np.exp(lab), facility, 36000 + county, np.where(drug, 1, np.nan), frailty, noise]
    wide = pd.DataFrame(dict(enumerate(columns, 1))).assign(stay_id=stays["stay_id"])
    values = wide.melt("stay_id", var_name="feature_id").dropna().astype({"feature_id": int})
    return Hospital(stays, values)


def interval_score(cost, lower, upper, coverage=0.5):
    missed = np.maximum(lower - cost, 0) + np.maximum(cost - upper, 0)
    return (upper - lower + 2 / (1 - coverage) * missed).mean()
