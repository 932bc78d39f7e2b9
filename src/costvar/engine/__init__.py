"""The one seam between the statistics and the engine that holds the tables.

A dbt Python model reads its refs, hands them to a function built on `per_group`, and returns the
result. The work itself is a pure function from DataFrames to a DataFrame.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from types import SimpleNamespace
from typing import Any

import pandas as pd
import pyarrow as pa
from threadpoolctl import threadpool_limits

from costvar.engine import local, spark

Dbt = Any  # The object that dbt passes to a Python model.
Session = Any
Table = Any  # A DuckDB relation, a Spark DataFrame or an Arrow table.


def per_group(
    work: Callable[..., pd.DataFrame],
    by: Sequence[str],
    grouped: Mapping[str, Table],
    schema: pa.Schema,
    shared: Mapping[str, Table] | None = None,
) -> Table:
    """Call `work` for each value of the columns `by`, in parallel, and stack the results.

    `work` gets one DataFrame for each name in `grouped` (that group's rows, `by` included, in no
    particular order) and in `shared` (the whole table, which must be small), as keyword arguments.
    Groups are those of the first grouped table, and `by` is never null. With an empty `by` there
    is one group, unless the first table is empty. Decimals arrive as floats, dates as datetimes.

    The result has the columns and types of `schema`; NaN becomes NULL. `work` must be picklable
    (bind settings with `functools.partial`), must not change its shared tables, and should use one
    core: locally it runs on threads, and on Spark on the executors.
    """
    frames = {name: collect(table) for name, table in (shared or {}).items()}
    task = partial(_run_group, partial(work, **frames), schema)
    engine = spark if spark.holds(next(iter(grouped.values()))) else local
    return engine.map_groups(task, list(by), grouped, schema)


def collect(table: Table) -> pd.DataFrame:
    """A whole table in memory. Only for small ones: never events or features."""
    return _to_frame(table.toArrow() if spark.holds(table) else local.to_arrow(table))


def settings(*tables: Table) -> SimpleNamespace:
    """The columns of one-row models such as `settings`, as attributes. An unset var is None."""
    rows = (pa.Table.from_pandas(collect(table)).to_pylist()[0] for table in tables)
    return SimpleNamespace(**{name: value for row in rows for name, value in row.items()})


def in_session(session: Session, table: Table) -> Table:
    """A model's result. dbt-duckdb stores bare Arrow outside the transaction that a hook began."""
    return table if spark.holds(session) else session.from_arrow(table)


def _run_group(
    work: Callable[..., pd.DataFrame], schema: pa.Schema, tables: Mapping[str, pa.Table]
) -> pa.Table:
    # BLAS sums in an order that follows its thread count. The limit is for the whole process, so
    # it is never lifted: another group may still be running.
    threadpool_limits(1, user_api="blas")
    result = work(**{name: _to_frame(table) for name, table in tables.items()})
    if len(result) == 0:
        return schema.empty_table()
    columns = [pa.array(result[field.name], from_pandas=True).cast(field.type) for field in schema]
    return pa.table(columns, schema=schema)


def _to_frame(table: pa.Table) -> pd.DataFrame:
    for index, field in enumerate(table.schema):
        if pa.types.is_decimal(field.type):
            table = table.set_column(index, field.name, table[index].cast(pa.float64()))
        elif pa.types.is_timestamp(field.type) and field.type.tz:
            table = table.set_column(index, field.name, table[index].cast(pa.timestamp("us")))
    return table.to_pandas(date_as_object=False)
