"""Finds tables in another database, and streams the columns that are needed to Parquet files."""

import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from dbt.adapters.events.logging import AdapterLogger

from costvar.inputs import InputProblem, server
from costvar.inputs.headers import Names, listed, name_key
from costvar.inputs.parts import Part, parquet_part, unused_names

PROGRESS_SECONDS = 5.0
_NUMBERS = ("number", "money", "result", "fact")
# PostgreSQL's types that arrive as what they mean. Money would come as cents, infinity as a date.
_PLAIN = ("int2", "int4", "int8", "float4", "float8", "bool", "text", "varchar", "bpchar")
_TIMES = ("date", "timestamp", "timestamptz")


@dataclass(frozen=True)
class Remote:
    """A table or view on the server."""

    label: str
    relation: str
    header: list[str]


class Schema:
    """The tables of one schema. Names match as those of files do, whatever their case."""

    def __init__(self, connection: server.Connection, name: str | None) -> None:
        self.connection = connection
        self._objects = cache(self._objects_in)
        with server.failing_as(f"The tables in {server.VARIABLE} cannot be listed"):
            vendor = connection.adbc_get_info().get("vendor_name", "").lower()
            self.mark = "`" if vendor.startswith(("mysql", "maria", "bigq", "databricks")) else '"'
            self.catalog = None
            with suppress(connection.NotSupportedError):
                self.catalog = connection.adbc_current_catalog
            self.schemas = [each["db_schema_name"] for each in self._list("db_schemas")]
            name = name or connection.adbc_current_db_schema
        self.name = _spelled(name, self.schemas)
        if self.name is None:
            raise InputProblem(
                f"The database has no schema {name}; it has {listed(sorted(self.schemas))}. "
                "Name the one with the input tables in the var input_schema."
            )

    def table_names(self) -> list[str]:
        return sorted(self._objects(self.name))

    def find(self, name: str) -> Remote | None:
        """The table of this name, which may be schema.table for one in another schema."""
        schema = self.name
        if "." in name:
            schema, name = _spelled(name.split(".")[0], self.schemas), name.split(".", 1)[1]
        table = _spelled(name, self._objects(schema)) if schema else None
        if schema is None or table is None:
            return None
        with server.failing_as(f"The columns of {schema}.{table} cannot be listed"):
            header = [
                column["column_name"]
                for each in self._list("columns", db_schema_filter=schema, table_name_filter=table)
                for listing in each["db_schema_tables"] or []
                if (each["db_schema_name"], listing["table_name"]) == (schema, table)
                for column in listing["table_columns"]
            ]
        return Remote(f"{schema}.{table}", f"{self.quoted(schema)}.{self.quoted(table)}", header)

    def quoted(self, name: str) -> str:
        return self.mark + name.replace(self.mark, 2 * self.mark) + self.mark

    def batches(self, table: Remote, columns: list[str], rest: str = "") -> Iterator[Any]:
        """The result's Arrow schema, then its rows, a batch at a time."""
        with server.failing_as(f"{table.label} cannot be read"), self.connection.cursor() as cursor:
            cursor.execute(f"select {', '.join(columns)} from {table.relation} {rest}")
            reader = cursor.fetch_record_batch()
            yield reader.schema
            yield from reader

    def selected(self, table: Remote, kinds: Mapping[str, str]) -> list[str]:
        """SQL for each of these columns, given the kind of value that is read from it."""
        fields, *_ = self.batches(table, list(map(self.quoted, kinds)), "where 1 = 0")
        return [
            f"{_plain(self.quoted(name), field, kind)} as {self.quoted(name)}"
            for (name, kind), field in zip(kinds.items(), fields, strict=True)
        ]

    def _objects_in(self, schema: str) -> list[str]:
        with server.failing_as(f"The tables in {schema} cannot be listed"):
            return [
                table["table_name"]
                for each in self._list("tables", db_schema_filter=schema)
                if each["db_schema_name"] == schema
                for table in each["db_schema_tables"] or []
            ]

    def _list(self, depth: str, **filters: str) -> list[dict[str, Any]]:
        found = self.connection.adbc_get_objects(
            depth=depth, catalog_filter=self.catalog, **filters
        ).read_all()
        return [each for row in found.to_pylist() for each in row["catalog_db_schemas"] or []]


def read_tables(
    schema_name: str | None, wanted: Mapping[str, tuple[str, Names]], scratch: Path
) -> dict[str, list[Part]]:
    """Copy each table that exists, given its name there and its columns' names: all, or none."""
    with server.connected() as connection:
        schema = Schema(connection, schema_name)
        tables = {name: schema.find(own) for name, (own, _) in wanted.items()}
        _refuse_missing(schema, wanted, tables)
        # Every header is judged before the first row is read, which may take an hour.
        columns = {
            name: _match(schema, table, wanted[name][1]) for name, table in tables.items() if table
        }
        try:
            return {
                name: _copy(schema, table, wanted[name][1], columns[name], scratch)
                for name, table in tables.items()
                if table
            }
        except BaseException:
            for copy in scratch.glob("*.parquet"):
                copy.unlink()
            raise


def _spelled(name: str, names: list[str]) -> str | None:
    alike = [name] if name in names else [own for own in names if name_key(own) == name_key(name)]
    if len(alike) > 1:
        raise InputProblem(f"The database has {listed(sorted(alike))}: spell the one to be read.")
    return alike[0] if alike else None


def _refuse_missing(
    schema: Schema, wanted: Mapping[str, tuple[str, Names]], tables: Mapping[str, Remote | None]
) -> None:
    is_only_panel = [name for name, table in tables.items() if table] == ["panel"]
    for name, (own, names) in wanted.items():
        is_mapped = own != name and name != "verdicts"  # Verdicts may be in files instead.
        if not tables[name] and (is_mapped or (names.table.is_needed and not is_only_panel)):
            holds = listed(schema.table_names(), most=15) or "nothing"
            raise InputProblem(
                f"The schema {schema.name} (it holds {holds}) has no table {own}. Give your own "
                f"name for it with the var table_names: {{{name}: YOUR_NAME}}."
            )


def _match(schema: Schema, table: Remote, names: Names) -> dict[str, int]:
    """As with files, a table with no rows is the same as none, whatever its columns."""
    if names.missing(names.find(table.header)):
        _, *counts = schema.batches(table, ["count(*)"])
        if not any(count for batch in counts for count in batch[0].to_pylist()):
            return {}
    return names.match(table.header, table.label)


def _plain(column: str, field: pa.Field, kind: str) -> str:
    """SQL that gives a PostgreSQL column in a type that Parquet holds. Others are as they come."""
    type_ = (field.metadata or {}).get(b"POSTGRESQL:type", b"text").decode()
    if type_ in _TIMES:
        return f"case when isfinite({column}) then {column} end"
    if type_ == "interval":
        return f"extract(epoch from {column})::float8 / 86400"
    if type_ in ("numeric", "money"):
        # An id may have more digits than a float keeps.
        return f"{column}::numeric::float8" if kind in _NUMBERS else f"trim_scale({column})::text"
    return column if type_ in _PLAIN else f"{column}::text"


def _copy(
    schema: Schema, table: Remote, names: Names, found: Mapping[str, int], scratch: Path
) -> list[Part]:
    if not found:
        return []
    kinds = {table.header[at]: names.table.columns.get(name, "fact") for name, at in found.items()}
    path = scratch / f"{names.table.name}.parquet"
    batches = schema.batches(table, schema.selected(table, kinds))
    say, said_at, rows = AdapterLogger("costvar").info, time.monotonic(), 0
    with pq.ParquetWriter(path, next(batches)) as writer:
        for batch in batches:
            writer.write_batch(batch)
            rows += len(batch)
            if time.monotonic() - said_at > PROGRESS_SECONDS:
                said_at = time.monotonic()
                say(f"Reading {table.label}: {rows:,} rows so far")
    say(f"Read {table.label}: {rows:,} rows")
    part = parquet_part(path, table.label, names, path)
    unused = unused_names(table.header, dict(found))
    return [replace(part, header=table.header, unused=unused)] if rows else []
