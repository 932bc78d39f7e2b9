"""The cross-fitted models as work for the engine: one task to fit, and one to score each chunk.

A fitted model travels between the two as a pickle.
"""

import pickle
from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import Any

import pandas as pd
import pyarrow as pa

from costvar.engine import Table, per_group
from costvar.intervals import crossfit, expected, scores, scoring
from costvar.intervals.stays import Stays

FITTED = pa.schema({"name": pa.string(), "fitted": pa.binary()})
EXPECTED = pa.schema(
    {"stay_id": pa.int32(), "fold": pa.int32(), "cost": pa.float64(), "days": pa.float64()}
)
EXPLAINED_CHUNK = 0
Work = Callable[..., pd.DataFrame]


def intervals(stays: Table, values: Table, features: Table, settings: SimpleNamespace) -> Table:
    fit = partial(_fit_intervals, coverage=settings.coverage, seed=settings.seed)
    return _fit_and_score(
        fit, _score_intervals, scores.SCHEMA, features, stays=stays, values=values
    )


def expected_costs(
    stays: Table, values: Table, features: Table, settings: SimpleNamespace
) -> Table:
    fit = partial(_fit_expected, seed=settings.seed)
    return _fit_and_score(fit, _score_expected, EXPECTED, features, stays=stays, values=values)


def _fit_and_score(
    fit: Work, score: Work, schema: pa.Schema, features: Table, **tables: Table
) -> Table:
    training = {name: table.filter("is_training") for name, table in tables.items()}
    fitted = per_group(fit, [], training, FITTED, {"features": features})
    return per_group(score, ["chunk"], tables, schema, {"features": features, "fit": fitted})


def _fit_intervals(coverage: float, seed: int, **tables: pd.DataFrame) -> pd.DataFrame:
    cohorts = tables["stays"].drop_duplicates("cohort_id")
    model = crossfit.fit(_read("in_intervals", **tables), cohorts, coverage, seed)
    return _packed("intervals", model)


def _score_intervals(fit: pd.DataFrame, **tables: pd.DataFrame) -> pd.DataFrame:
    with_shap = tables["stays"]["chunk"].iloc[0] == EXPLAINED_CHUNK
    return scoring.score(_unpacked(fit), _read("in_intervals", **tables), with_shap=with_shap)


def _fit_expected(seed: int, **tables: pd.DataFrame) -> pd.DataFrame:
    return _packed("expected", expected.fit(_read("in_expected", **tables), seed))


def _score_expected(fit: pd.DataFrame, **tables: pd.DataFrame) -> pd.DataFrame:
    return expected.predict(_unpacked(fit), _read("in_expected", **tables))


def _read(flag: str, stays: pd.DataFrame, values: pd.DataFrame, features: pd.DataFrame) -> Stays:
    return Stays(stays, values, features[features[flag].astype(bool)])


def _packed(name: str, model: object) -> pd.DataFrame:
    return pd.DataFrame({"name": [name], "fitted": [pickle.dumps(model)]})


def _unpacked(fit: pd.DataFrame) -> Any:
    return pickle.loads(fit["fitted"].item())
