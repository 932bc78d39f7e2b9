"""The cross-fitted models as work for the engine.

One task fits and scores an input that needs no sample. Otherwise one task fits, one scores each
chunk, and the fitted model travels between them as a pickle.
"""

import pickle
from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import Any

import pandas as pd
import pyarrow as pa

from costvar.engine import Table, collect, per_group
from costvar.intervals import crossfit, expected, scores, scoring
from costvar.intervals.stays import Stays

FITTED = pa.schema({"fitted": pa.binary()})
EXPECTED = pa.schema(
    {"stay_id": pa.int32(), "fold": pa.int32(), "cost": pa.float64(), "days": pa.float64()}
)
Fit = Callable[[Stays], tuple[Any, Any]]  # Gives a model, and the stays' design matrix.
Score = Callable[[Any, Any, Stays], pd.DataFrame]  # Takes them.


def intervals(stays: Table, values: Table, features: Table, settings: SimpleNamespace) -> Table:
    fit = partial(crossfit.fit, coverage=settings.coverage, seed=settings.seed)
    return _run(fit, scoring.score, scores.SCHEMA, "in_intervals", stays, values, features)


def expected_costs(
    stays: Table, values: Table, features: Table, settings: SimpleNamespace
) -> Table:
    fit = partial(expected.fit, seed=settings.seed)
    return _run(fit, expected.predict, EXPECTED, "in_expected", stays, values, features)


def _run(
    fit: Fit,
    score: Score,
    schema: pa.Schema,
    flag: str,
    stays: Table,
    values: Table,
    features: Table,
) -> Table:
    cells, values = ["stay_id", "feature_id", "value"], values.filter(flag)
    shared = {"features": features.filter(flag)}
    training = {
        "stays": stays.filter("is_training"),
        "values": values.filter("is_training").select(*cells),
    }
    if collect(stays.filter("chunk > 0 or not is_training").limit(1)).empty:
        return per_group(partial(_fit_and_score, fit, score), [], training, schema, shared)
    shared["fitted"] = per_group(partial(_fit, fit), [], training, FITTED, shared)
    chunks = {"stays": stays, "values": values.select("chunk", *cells)}
    return per_group(partial(_score, score), ["chunk"], chunks, schema, shared)


def _fit_and_score(fit: Fit, score: Score, **tables: pd.DataFrame) -> pd.DataFrame:
    stays = Stays(**tables)
    return score(*fit(stays), stays)


def _fit(fit: Fit, **tables: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame({"fitted": [pickle.dumps(fit(Stays(**tables))[0])]})


def _score(score: Score, fitted: pd.DataFrame, **tables: pd.DataFrame) -> pd.DataFrame:
    model, stays = pickle.loads(fitted["fitted"].item()), Stays(**tables)
    return score(model, model.design.matrix(stays), stays)
