"""From the numbered tables of a panel to the rows of its findings."""

from collections.abc import Iterator
from functools import partial
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from costvar.engine import Table, per_group
from costvar.panels.associations import Association, associations
from costvar.panels.panel import Panel

POINT = pa.struct(
    {
        "period": pa.string(),
        "period_number": pa.int32(),
        "phase": pa.string(),
        "level": pa.string(),
        "entities": pa.int32(),
        "mean": pa.float64(),
        "standard_error": pa.float64(),
    }
)
SCHEMA = pa.schema(
    {
        "panel_id": pa.string(),
        "rank": pa.int32(),
        "outcome": pa.string(),
        "features": pa.list_(pa.string()),
        "feature_names": pa.list_(pa.string()),
        "directions": pa.list_(pa.string()),
        "are_alike": pa.bool_(),
        "dividing_period": pa.string(),
        "lag": pa.int32(),
        "onset_period": pa.string(),
        "timing": pa.string(),
        "confirmed": pa.bool_(),
        "p_value": pa.float64(),
        "test": pa.string(),
        "compared": pa.string(),
        "effect": pa.float64(),
        "effect_margin": pa.float64(),
        "is_effect_held_out": pa.bool_(),
        "sensitivity": pa.float64(),
        "specificity": pa.float64(),
        "high_entities": pa.int32(),
        "low_entities": pa.int32(),
        "method": pa.string(),
        "path": pa.list_(POINT),
    }
)


def search_panels(
    settings: SimpleNamespace,
    panels: Table,
    cells: Table,
    entities: Table,
    variables: Table,
    periods: Table,
) -> Table:
    """Search every panel, one to a task."""
    work = partial(
        findings, method=settings.panel_method, max_lag=settings.max_lag, seed=settings.seed
    )
    grouped = {
        "panels": panels,
        "cells": cells,
        "entities": entities,
        "variables": variables,
        "periods": periods,
    }
    return per_group(work, ["panel_number"], grouped, SCHEMA)


def findings(
    panels: pd.DataFrame,
    cells: pd.DataFrame,
    entities: pd.DataFrame,
    variables: pd.DataFrame,
    periods: pd.DataFrame,
    method: str,
    max_lag: int,
    seed: int,
) -> pd.DataFrame:
    """The findings of one panel, in rank order."""
    variables = variables.sort_values("variable_number")
    periods = periods.sort_values(["period_number", "period"]).drop_duplicates("period_number")
    features = variables[variables.role == "feature"]
    outcomes = variables.variable[variables.role == "outcome"].tolist()
    labels = periods.label.tolist()
    panel = _panel(cells, entities, len(features), len(variables), periods)
    rows = []
    for rank, found in enumerate(associations(panel, method, max_lag, seed), start=1):
        finding, test = found.finding, found.test
        used = features.iloc[list(finding.features)]
        later = panel.outcomes[finding.before + 1 :, finding.outcome]
        onset = finding.before + 1 + np.nonzero(~np.isnan(later))[0][0]
        rows.append(
            {
                "panel_id": panels.panel_id.iloc[0],
                "rank": rank,
                "outcome": outcomes[finding.outcome],
                "features": used.variable.tolist(),
                "feature_names": used.description.tolist(),
                "directions": list(found.directions),
                "are_alike": found.are_alike,
                "dividing_period": labels[finding.dividing],
                "lag": panel.times[finding.before] - panel.times[finding.dividing],
                "onset_period": labels[onset],
                "timing": found.timing,
                "confirmed": found.confirmed,
                "p_value": test.p_value,
                "test": test.method,
                "compared": found.unit,
                "effect": found.sign * test.effect.estimate,
                "effect_margin": test.effect.margin,
                "is_effect_held_out": test.is_effect_held_out,
                "sensitivity": found.sensitivity,
                "specificity": found.specificity,
                "high_entities": (found.is_high == 1).sum(),
                "low_entities": (found.is_high == 0).sum(),
                "method": method,
                "path": list(_path(panel, found, labels)),
            }
        )
    return pd.DataFrame(rows)


def _panel(
    cells: pd.DataFrame,
    entities: pd.DataFrame,
    features: int,
    variables: int,
    periods: pd.DataFrame,
) -> Panel:
    values = np.full((len(periods) * variables, len(entities)), np.nan)
    values[cells.series_number.to_numpy(), cells.entity_number.to_numpy()] = cells.value.to_numpy()
    cube = values.reshape(len(periods), variables, -1)
    numbers, groups = np.unique(
        entities.sort_values("entity_number").group_number.to_numpy(), return_inverse=True
    )
    # A group that holds everyone separates no one.
    groups = groups if len(numbers) > 1 else np.arange(len(groups))
    return Panel(cube[:, :features], cube[:, features:], periods.time.to_numpy(), groups)


def _path(panel: Panel, found: Association, labels: list[str]) -> Iterator[dict[str, Any]]:
    finding = found.finding
    for number, cells in enumerate(panel.outcomes[:, finding.outcome]):
        phase = ("before", "lag", "after")[(number > finding.dividing) + (number > finding.before)]
        for level, mark in (("high", 1), ("low", 0)):
            values = cells[(found.is_high == mark) & ~np.isnan(cells)]
            if count := len(values):
                yield {
                    "period": labels[number],
                    "period_number": int(panel.times[number] - panel.times[0] + 1),
                    "phase": phase,
                    "level": level,
                    "entities": count,
                    "mean": values.mean(),
                    "standard_error": values.std(ddof=1) / np.sqrt(count) if count > 1 else None,
                }
