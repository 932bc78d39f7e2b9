"""From a build's tables and what `output_dir` holds to the rows of `initiative_figures`."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from costvar import engine
from costvar.savings import acceptance, figures, store
from costvar.savings.extract import Extract
from costvar.savings.initiatives import update
from costvar.savings.record import Record


def measure(
    settings: list[engine.Table],
    initiatives: engine.Table,
    findings: engine.Table,
    tables: Mapping[str, engine.Table],
) -> engine.Table:
    """`settings` say what the data are and where runs go. `tables` make an `Extract`."""
    codes = engine.collect(initiatives)
    if codes.empty:
        return figures.SCHEMA.empty_table()
    run = engine.settings(*settings)
    folder = store.folder_of(run.output_dir, run.is_demo, run.is_simulated)
    try:
        stored = store.read(folder, set(codes["finding_id"]))
    except store.Unreadable as error:
        return pa.Table.from_pylist([{"detail": str(error), "stop_order": 1}], figures.SCHEMA)
    today, accepted = engine.collect(findings), {}
    for name, own in codes.groupby("finding_id"):
        seen = None if name in stored and stored[name].baseline else as_accepted(run, own)
        accepted[name] = acceptance.rows_of(today, own) if seen is None else seen
    work = partial(rows, accepted=accepted, stored=stored, folder=folder, basis=run.cost_basis)
    return engine.per_group(work, [], {"initiatives": initiatives, **tables}, figures.SCHEMA)


def rows(
    initiatives: pd.DataFrame,
    accepted: Mapping[str, pd.DataFrame],
    stored: Mapping[str, Record],
    folder: Path,
    basis: str,
    **tables: pd.DataFrame,
) -> pd.DataFrame:
    source = ", ".join([*tables["stays"]["drg_system"].head(1), basis])
    found = [
        row | {"finding_id": each.record.finding_id}
        for each in update(Extract(**tables), initiatives, accepted, stored, source)
        for row in figures.rows_of(each)
    ]
    table = pd.DataFrame(found, columns=figures.SCHEMA.names, dtype=object)
    table["path"] = table["finding_id"][table["record"].notna()].map(
        lambda name: str(store.path_of(folder, name))
    )
    return table


def as_accepted(run: SimpleNamespace, codes: pd.DataFrame) -> pd.DataFrame | None:
    """Its findings in the last like run published by the day of its verdict, or the first after."""
    day = codes["accepted_on"].iloc[0]
    runs = sorted(
        Path(run.output_dir).expanduser().glob("runs/[0-9]*/tables/opportunities.parquet")
    )
    seen = [path for path in runs if pd.isna(day) or path.parts[-3][:10] <= f"{day:%Y-%m-%d}"]
    for path in [*reversed(seen), *runs[len(seen) :]]:
        (other,) = pq.read_table(path.with_name("run_settings.parquet")).to_pylist()
        if all(other[name] == getattr(run, name) for name in ("is_simulated", "cost_basis")):
            columns = [name for name in acceptance.COLUMNS if name in pq.read_schema(path).names]
            table = pq.read_table(path, columns=columns).to_pandas()
            found = acceptance.rows_of(table.reindex(columns=acceptance.COLUMNS), codes)
            return found if (found["kind"] == "practice").any() else None
    return None
