"""The catalog that tells SQL where each column is, with any problem or note as a row."""

import json
import os
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import pyarrow as pa

from costvar.inputs import InputProblem, limits
from costvar.inputs.contract import Table
from costvar.inputs.delimited import glob_escaped
from costvar.inputs.parts import Note, Part

_TEXT = "table_name column_name kind label source_column stored_as time_zone separator relation "
_TEXT += "duckdb_paths spark_path check_name detail action"
SCHEMA = pa.schema(
    [("entry", pa.int32()), ("row_count", pa.int64())]
    + [(name, pa.int32()) for name in ("part", "files", "stop_order")]
    + [(name, pa.string()) for name in _TEXT.split()]
    + [("is_simulated", pa.bool_())]
)


@dataclass
class Found:
    """The parts of each table, and notes on the input as a whole."""

    parts: dict[str, list[Part]] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    is_simulated: bool = False


def catalog(tables: Mapping[str, Table], find: Callable[[], Found]) -> pa.Table:
    """A row for each column that was found and each note, or one that says what stops the build."""
    rows: list[dict[str, Any]] = []
    try:
        found = find()
        for name, parts in found.parts.items():
            rows += _table_rows(tables[name], parts)
        rows += [asdict(note) for note in found.notes]
        rows = [row | {"is_simulated": found.is_simulated} for row in rows]
    except InputProblem as problem:
        rows.append({"detail": str(problem), "stop_order": 0})
    except OSError as error:
        rows.append(
            {"detail": f"{error.filename} cannot be used: {error.strerror}.", "stop_order": 0}
        )
    return pa.Table.from_pylist([row | {"entry": at} for at, row in enumerate(rows)], SCHEMA)


def _table_rows(table: Table, parts: list[Part]) -> Iterator[dict[str, Any]]:
    if (rows := sum(part.row_count for part in parts)) > limits.ROWS:
        raise InputProblem(f"{table.name} has {rows:,} rows, over the limit of {limits.ROWS:,}.")
    for number, part in enumerate(parts, 1):
        place = {
            "table_name": table.name,
            "part": number,
            "label": part.label,
            "row_count": part.row_count,
            "separator": part.separator,
        }
        for at, column in enumerate(part.columns):
            kind = table.columns.get(column.name, "fact" if column.name[:2] == "x_" else "file")
            yield (
                place
                | (_location(part) if at == 0 else {})
                | {
                    "column_name": column.name,
                    "kind": kind,
                    "source_column": column.source_column,
                    "stored_as": column.stored_as,
                    "time_zone": column.time_zone,
                }
            )
        for note in part.notes:
            yield asdict(note) | {"table_name": table.name}


def _location(part: Part) -> dict[str, Any]:
    if part.relation:
        return {"relation": part.relation}
    return {
        "files": len(part.paths),
        "duckdb_paths": json.dumps([glob_escaped(path) for path in part.paths]),
        "spark_path": _hadoop_pattern(part.paths),
    }


def _hadoop_pattern(paths: list[Path]) -> str:
    def escaped(path: Path) -> str:
        return re.sub(r"([*?[\]{},\\])", r"\\\1", path.as_posix())

    if len(paths) == 1:
        return escaped(paths[0])
    folder = Path(os.path.commonpath(paths))
    return f"{escaped(folder)}/{{{','.join(escaped(path.relative_to(folder)) for path in paths)}}}"
