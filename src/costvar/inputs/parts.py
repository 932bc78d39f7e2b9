"""What a connector hands to staging: a table, or a piece of one, that SQL can select from."""

from dataclasses import dataclass, field
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from costvar.inputs.headers import Names


@dataclass(frozen=True)
class Column:
    name: str
    source_column: str
    # text, integer, float, double, decimal, boolean, date, timestamp, or instant (it has a zone)
    stored_as: str = "text"
    time_zone: str | None = None


@dataclass(frozen=True)
class Note:
    """Something for data_quality."""

    check_name: str
    row_count: int | None
    detail: str
    action: str


@dataclass
class Part:
    label: str
    header: list[str]
    columns: tuple[Column, ...]
    unused: list[str]
    row_count: int
    paths: list[Path] = field(default_factory=list)
    relation: str | None = None
    separator: str | None = None
    notes: list[Note] = field(default_factory=list)
    fills_a_sheet: bool = False


def unused_names(header: list[str], found: dict[str, int]) -> list[str]:
    unused = (name for at, name in enumerate(header) if at not in found.values())
    return [name for name in unused if name.strip() and not name.startswith("__index_level_")]


def parquet_part(path: Path, label: str, names: Names, copy: Path) -> Part:
    """A Parquet file. Staging reads it where it lies, unless its folders give it more columns."""
    with pq.ParquetFile(path, coerce_int96_timestamp_unit="us") as file:
        rows, schema = file.metadata.num_rows, file.schema_arrow
        found = names.match(schema.names, label) if rows else {}
        # Spark's INT96 times are in UTC, though the file does not say so.
        in_utc = {column.name for column in file.schema if column.physical_type == "INT96"}
        columns = [
            Column(name, schema.names[at], "instant", "UTC")
            if schema.names[at] in in_utc
            else Column(name, schema.names[at], *_arrow_storage(schema.types[at]))
            for name, at in found.items()
        ]
        if rows and (added := names.only_in_path(found)):
            _copy_with(file, [column.source_column for column in columns], added, copy)
            columns += [Column(name, f"{name} in path") for name in added]
            path = copy
    header = [*schema.names, *names.in_path]
    return Part(label, header, tuple(columns), unused_names(schema.names, found), rows, [path])


def _copy_with(
    file: pq.ParquetFile, kept: list[str], added: dict[str, str | None], copy: Path
) -> None:
    fields = [file.schema_arrow.field(name) for name in kept]
    schema = pa.schema([*fields, *((f"{name} in path", pa.string()) for name in added)])
    with pq.ParquetWriter(copy, schema) as writer:
        for batch in file.iter_batches(columns=kept):
            values = [pa.repeat(pa.scalar(v, pa.string()), len(batch)) for v in added.values()]
            writer.write_batch(pa.record_batch([*batch.select(kept).columns, *values], schema))


def relation_part(
    relation: str, label: str, types: dict[str, str], rows: int, names: Names
) -> Part:
    """A table in the warehouse, given its columns' SQL types."""
    header = list(types)
    found = names.match(header, label) if rows else {}
    columns = tuple(
        Column(name, header[at], _sql_storage(types[header[at]])) for name, at in found.items()
    )
    return Part(label, header, columns, unused_names(header, found), rows, relation=relation)


def _arrow_storage(type_: pa.DataType) -> tuple[str, str | None]:
    if pa.types.is_timestamp(type_):
        return ("instant", type_.tz) if type_.tz else ("timestamp", None)
    tests = {
        "integer": pa.types.is_integer,
        "double": pa.types.is_float64,
        "float": pa.types.is_floating,
        "decimal": pa.types.is_decimal,
        "boolean": pa.types.is_boolean,
        "date": pa.types.is_date,
    }
    return next((name for name, test in tests.items() if test(type_)), "text"), None


def _sql_storage(type_: str) -> str:
    type_ = type_.lower()
    if "with time zone" in type_:
        return "instant"
    if type_.endswith(("int", "integer")):
        return "integer"
    known = ("timestamp", "date", "double", "float", "decimal", "boolean")
    return next((name for name in known if type_.startswith(name)), "text")
