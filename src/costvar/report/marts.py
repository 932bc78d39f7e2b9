"""Reads a run's published tables through the masking queries in sql/."""

import glob
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa

from costvar.report.aliases import aliases

Row = dict[str, Any]

# The most that a page holds, however large the input. It says when it has cut something.
LIMITS = {
    "practices": 300,
    "entities": 100,  # of each level, for each practice
    "differences": 5000,  # within one DRG family
    "items": 20000,  # to look up
    "drgs": 600,  # with charts and tables
    "points": 200,  # in a calibration plot
    "features": 12,  # in a beeswarm
    "dots": 80,  # for each of those features
    "hypotheses": 150,  # of each domain, in the PheWAS plot
    "lagged": 12,
}


class Marts:
    def __init__(self, connection: duckdb.DuckDBPyConnection, tables: Path) -> None:
        self.connection = connection
        for name, limit in LIMITS.items():
            connection.execute(f"set variable {name} = {limit}")
        for path in tables.glob("*.parquet"):
            self._attach(path, path.stem)
        self.prepare("masks")

    def prepare(self, *scripts: str) -> None:
        """Make the tables in these files of sql/tables/, which later queries read."""
        for script in scripts:
            self.connection.execute(_query(f"tables/{script}"))

    def label_entities(self, key: bytes) -> None:
        known = aliases((row["entity_id"] for row in self.rows("tables/providers")), key)
        columns = {"provider_id": list(known), "alias": list(known.values())}
        schema = pa.schema(dict.fromkeys(columns, pa.string()))
        self.connection.register("aliases", pa.table(columns, schema))
        self.prepare("entities", "uses")

    def mart(self, name: str) -> list[Row]:
        """A published table as it is, which is never for a page."""
        return self.connection.view(name).to_arrow_table().to_pylist()

    def rows(self, query: str) -> list[Row]:
        return self._table(query).to_pylist()

    def row(self, query: str) -> Row:
        return self.rows(query)[0]

    def columns(self, query: str) -> Row:
        """For the page's scripts. Text that repeats is stored once, and numbered."""
        table = self._table(query)
        columns: Row = {}
        for name, column in zip(table.column_names, table.columns, strict=True):
            if column.type == "string":
                coded = column.combine_chunks().dictionary_encode()
                columns[name] = {
                    "words": coded.dictionary.to_pylist(),
                    "codes": coded.indices.to_pylist(),
                }
            else:
                columns[name] = column.to_pylist()
        return columns

    def since(self, earlier_tables: Path) -> Row | None:
        """The earlier run's money, and the practices that are new or gone. None if it is unlike."""
        for name in ("run_settings", "headline", "opportunities"):
            self._attach(earlier_tables / f"{name}.parquet", f"earlier_{name}")
        for earlier in self.rows("earlier"):
            return {**earlier, "changes": self.rows("changes")}
        return None

    def _table(self, query: str) -> pa.Table:
        return self.connection.sql(_query(query)).to_arrow_table()

    def _attach(self, path: Path, name: str) -> None:
        self.connection.read_parquet(glob.escape(str(path))).create_view(name)


@contextmanager
def open_marts(tables: Path) -> Iterator[Marts]:
    """Nothing spills to disk, where it would be outside the run's private folder."""
    with duckdb.connect(config={"temp_directory": ""}) as connection:
        yield Marts(connection, tables)


def _query(name: str) -> str:
    return (files("costvar.report") / "sql" / f"{name}.sql").read_text(encoding="utf-8")
