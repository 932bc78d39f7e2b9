"""Small boosted trees that correct the linear model, grown on two halves of the patients."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from costvar.intervals.stays import Array

REPEATABLE = {"deterministic": True, "force_col_wise": True, "num_threads": 1, "verbose": -1}
FEWEST_STAYS = 400  # In each half. On fewer, trees fit more noise than signal.
BORROWED_STAYS = 15  # A group with this many stays in a half gets half of its own quantile.
SMALL = {
    "num_leaves": 8,
    "min_data_in_leaf": 80,
    "max_bin": 31,
    "bin_construct_sample_cnt": 3000,
    "enable_bundle": False,
    "max_cat_threshold": 8,
    "cat_smooth": 30,
}
QUANTILE = {"num_iterations": 16, "learning_rate": 0.24, "feature_fraction": 0.5, "num_leaves": 10}
CORRECTION = {"num_iterations": 25, "learning_rate": 0.15, "feature_fraction": 0.5, "max_depth": 3}
# A category can be split in so many ways that its best split flatters it.
CATEGORY_GAIN = 0.4


class GroupQuantiles:
    """For too few stays to grow trees: each group's quantile, shrunk toward the pool's."""

    def __init__(self, inputs: Array, target: Array, level: float) -> None:
        self._pooled = np.quantile(target, level) if len(target) else 0.0
        gaps = pd.Series(target - self._pooled).groupby(self._groups(inputs))
        self._gaps = gaps.quantile(level) * gaps.size() / (gaps.size() + BORROWED_STAYS)

    def predict(self, inputs: Array, **_: Any) -> Array:
        return self._pooled + self._gaps.reindex(self._groups(inputs), fill_value=0).to_numpy()

    def _groups(self, inputs: Array) -> Array:
        """From the last columns of `TreeInputs`. Groups too small to have a gap count as one."""
        return np.where(np.isnan(inputs[:, -1]), 0, inputs[:, -3])


@dataclass
class Twins:
    """One booster for each half. Each is judged on the other half; new stays get their mean."""

    boosters: list[Any]
    weight: float = 1.0

    def predict(self, inputs: Array) -> Array:
        return self._mean(inputs, np.zeros(len(inputs)))

    def shap_values(self, inputs: Array) -> Array:
        """Exact TreeSHAP: a column for each input, then the base value."""
        return self._mean(inputs, np.zeros((len(inputs), inputs.shape[1] + 1)), pred_contrib=True)

    def extra_variance(self, inputs: Array) -> float:
        """How much noisier one booster is than the pair, on the first thousand stays."""
        predictions = [booster.predict(inputs[:1000], num_threads=1) for booster in self.boosters]
        return float(np.var(predictions, axis=0).mean()) * self.weight**2 if predictions else 0.0

    def _mean(self, inputs: Array, total: Array, **output: Any) -> Array:
        for booster in self.boosters if len(inputs) and self.weight else []:
            total += np.asarray(booster.predict(inputs, num_threads=1, **output)) * self.weight / 2
        return total


class Halves:
    """Training inputs, binned once for any number of targets."""

    def __init__(self, inputs: Array, categories: list[int], half: Array, seed: int) -> None:
        self._rows = [half == 0, half == 1]
        self._inputs = [inputs[rows] for rows in self._rows]
        gains = [CATEGORY_GAIN if column in categories else 1 for column in range(inputs.shape[1])]
        self._settings = {**REPEATABLE, **SMALL, "feature_contri": gains, "seed": seed}
        can_split = min(len(part) for part in self._inputs) >= FEWEST_STAYS
        self._data = [
            _lightgbm().Dataset(part, categorical_feature=categories, params=self._settings)
            for part in (self._inputs if can_split else [])
        ]

    def quantile(self, target: Array, level: float) -> tuple[Twins, Array]:
        """The fitted pair, and each training stay's prediction by the half that never saw it."""
        if self._data:
            return self._paired(self._boost(target, objective="quantile", alpha=level, **QUANTILE))
        halves = zip(self._inputs, self._rows, strict=True)
        return self._paired([GroupQuantiles(part, target[rows], level) for part, rows in halves])

    def correction(self, errors: Array, **settings: Any) -> tuple[Twins, Array]:
        """Likewise for the mean, but weighted by what it earns on the other half: 0 for noise."""
        twins, held_out = self._paired(self._boost(errors, objective="l2", **CORRECTION | settings))
        varying = held_out - held_out.mean()
        twins.weight = float(
            np.clip(np.sum(varying * errors) / (np.sum(varying**2) + 1e-9), 0, 1.5)
        )
        return twins, twins.weight * held_out

    def _boost(self, target: Array, **goal: Any) -> list[Any]:
        return [
            _lightgbm().train(self._settings | goal, data.set_label(target[rows]))
            for data, rows in zip(self._data, self._rows, strict=False)
        ]

    def _paired(self, boosters: list[Any]) -> tuple[Twins, Array]:
        held_out = np.zeros(len(self._rows[0]))
        for other, booster in zip((1, 0), boosters, strict=False):
            held_out[self._rows[other]] = booster.predict(self._inputs[other], num_threads=1)
        return Twins(boosters), held_out


def _lightgbm() -> Any:
    """Imported late, since a small input grows no trees."""
    import lightgbm

    return lightgbm
