"""Calibration curves: a spline of observed against predicted cost, on each DRG's test stays."""

import numpy as np
import pandas as pd
import pyarrow as pa

from costvar.engine import Table, per_group
from costvar.intervals.stays import Array

POINTS = 20
FEWEST_STAYS = 10
SCHEMA = pa.schema(
    {
        "cohort_id": pa.int32(),
        "point": pa.int32(),
        "predicted_cost": pa.float64(),
        "observed_cost": pa.float64(),
    }
)


def calibration_curves(stays: Table) -> Table:
    tests = stays.filter("split = 'test' and is_large")
    needed = tests.select("batch", "cohort_id", "stay_id", "predicted_cost", "direct_cost")
    return per_group(_batch_of_curves, ["batch"], {"stays": needed}, SCHEMA)


def calibration_curve(predicted: Array, observed: Array) -> list[tuple[float, float]]:
    """Points of a least-squares natural cubic spline, over the middle 95% of predictions."""
    places = np.linspace(0.05, 0.95, 3 if len(predicted) < 100 else 4)
    first, last, *knots = np.quantile(predicted, [0.025, 0.975, *places])
    distinct = np.unique(np.round(knots, 4))
    if len(predicted) < FEWEST_STAYS or len(distinct) < 2:
        return []
    grid = np.linspace(first, last, POINTS)
    weights = np.linalg.lstsq(_natural_basis(predicted, distinct), observed)[0]
    return list(zip(grid, _natural_basis(grid, distinct) @ weights, strict=True))


def _batch_of_curves(stays: pd.DataFrame) -> pd.DataFrame:
    stays = stays.sort_values("stay_id")
    predicted, observed = stays["predicted_cost"].to_numpy(), stays["direct_cost"].to_numpy()
    points = [
        (cohort_id, number, *point)
        for cohort_id, rows in stays.groupby("cohort_id").indices.items()
        for number, point in enumerate(calibration_curve(predicted[rows], observed[rows]), 1)
    ]
    return pd.DataFrame(points, columns=SCHEMA.names)


def _natural_basis(costs: Array, knots: Array) -> Array:
    """Cubic between the knots and straight beyond them."""
    x, knots = ((part - knots[0]) / (knots[-1] - knots[0]) for part in (costs, knots))
    cubes = np.maximum(x[:, None] - knots, 0) ** 3
    bends = (cubes[:, :-1] - cubes[:, -1:]) / (1 - knots[:-1])
    return np.column_stack([np.ones(len(x)), x, bends[:, :-1] - bends[:, -1:]])
