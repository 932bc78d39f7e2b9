"""The header and first rows of each of a hospital's tables, wherever they are."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from itertools import zip_longest
from pathlib import Path
from typing import Any

import duckdb

from costvar.inputs import InputProblem, folder, reading, server
from costvar.inputs.contract import Table
from costvar.inputs.headers import Layout, Names, is_data, is_words, name_key
from costvar.inputs.ids import SAMPLE_ROWS
from costvar.proposals.words import TABLE_IDEAS, ideas_in, names_table

MOST_TABLES = 60  # A schema may hold thousands.
_NO_NAMES = Names(Table("", {}, ["a column that no file has"]), {})


@dataclass(frozen=True)
class Sample:
    name: str  # as table_names would give it
    columns: dict[str, list[str]]

    def is_called(self, name: str) -> bool:
        spellings = name_key(self.name), name_key(self.name.split(".")[0])
        return name_key(name) in spellings or fnmatch(self.name.lower(), name.lower())


def _sample(name: str, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> Sample:
    cells = [["" if cell is None else str(cell).strip() for cell in row] for row in rows]
    columns = zip_longest(header, zip_longest(*cells, fillvalue=""), fillvalue=())
    return Sample(name, {str(key).strip(): list(values) for key, values in columns if key})


def of_folder(path: Path) -> list[Sample]:
    """Files with one header, whose names start alike, are the parts of one table."""
    entries = folder.entries(path)
    alike = defaultdict(list)
    for entry in entries:
        with suppress(InputProblem, OSError):
            if sample := _of_entry(entry):
                alike[tuple(sample.columns)].append(sample)
    samples = []
    for parts in alike.values():
        names = [part.name for part in parts]
        start = os.path.commonprefix(names)  # noqa: RUF071
        start = start.rstrip("0123456789")
        matched = [
            entry.name for entry in entries if fnmatch(entry.name.lower(), f"{start}*".lower())
        ]
        are_parts = len(parts) > 1 and len({frozenset(_kinds(name)) for name in names}) == 1
        is_one = are_parts and start and matched == names
        samples += [replace(parts[0], name=f"{start}*")] if is_one else parts
    return samples


def _kinds(name: str) -> list[str]:
    return [table for table in TABLE_IDEAS if names_table(table, name)]


def _of_entry(entry: Path) -> Sample | None:
    file = next(filter(folder.is_readable, folder.files_under(entry)), None)
    rows = max((file and reading.first_rows(file, _NO_NAMES)) or [[]], key=len)
    if not file or len(rows) < 2:  # A template's header alone is no table.
        return None
    if file.suffix.lower() == ".parquet":
        return _sample(entry.name, rows[0], rows[1:])
    header = _NO_NAMES.header_among(rows)
    at = rows.index(header)
    # Its names will be printed, so a row of data must not pass for a header.
    layout = Layout("", header, at, rows[:at], rows[at + 1 : at + 100])
    has_ids = any({"id", "time", "ratio"} & ideas_in(name) for name in header)
    is_named = has_ids and sum(bool(ideas_in(name)) for name in header) > 0.6 * len(header)
    is_shown = not is_data(header) if is_named else is_words(header) and layout.shows_a_header()
    return _sample(entry.name, header, rows[at + 1 : SAMPLE_ROWS]) if is_shown else None


def _likeliest(tables: Iterable[str], mapped: Iterable[str]) -> list[str]:
    """Those that the settings name, then those whose names say most."""
    own = set(map(name_key, mapped))
    return sorted(
        tables, key=lambda name: (name_key(name) not in own, not _kinds(name), len(name), name)
    )[:MOST_TABLES]


def of_warehouse(path: Path, schema: str, mapped: Iterable[str]) -> Iterator[Sample]:
    with duckdb.connect(path, read_only=True) as connection:
        query = """
            select table_name from information_schema.tables
            where lower(table_schema) = lower(?) and table_catalog = current_database()
        """
        tables = [name for (name,) in connection.execute(query, [schema]).fetchall()]
        for name in _likeliest(tables, mapped):
            relation = ".".join('"' + part.replace('"', '""') + '"' for part in (schema, name))
            with suppress(duckdb.Error):
                rows = connection.sql(
                    f"select columns(*)::text from {relation} limit {SAMPLE_ROWS}"
                )
                yield _sample(name, rows.columns, rows.fetchall())


def of_server(schema_name: str | None, mapped: Iterable[str]) -> Iterator[Sample]:
    """A table whose rows cannot be had is judged by its names alone."""
    from costvar.inputs.database import Schema

    pending = None
    while pending is None or pending:
        # A refused query ends its transaction, so the next needs a new connection.
        with server.connected() as connection:
            schema = Schema(connection, schema_name)
            pending = _likeliest(schema.table_names(), mapped) if pending is None else pending
            limit = "limit {}" if schema.mark == "`" else "fetch first {} rows only"
            while pending:
                if not (table := schema.find(name := pending.pop(0))):
                    continue
                try:
                    columns = schema.selected(table, dict.fromkeys(table.header, "text"))
                    _, *batches = schema.batches(table, columns, limit.format(SAMPLE_ROWS))
                except InputProblem:
                    yield _sample(name, table.header, [])
                    break
                rows = (row.values() for batch in batches for row in batch.to_pylist())
                yield _sample(name, table.header, rows)
