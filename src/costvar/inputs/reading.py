"""Reads a table's files, of any mix of formats, into parts."""

import csv
import errno
import filecmp
import re
import zipfile
import zlib
from collections import defaultdict
from dataclasses import replace
from itertools import combinations, count, islice
from pathlib import Path
from urllib.parse import unquote

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
from python_calamine import CalamineError

from costvar.inputs import InputProblem, decoding, limits, sheets
from costvar.inputs.delimited import split_rows, text_part
from costvar.inputs.headers import Names, listed
from costvar.inputs.ids import SAMPLE_ROWS
from costvar.inputs.parts import Note, Part, parquet_part

_DAMAGED = (pa.ArrowException, zipfile.BadZipFile, zlib.error, EOFError, CalamineError, csv.Error)
_ID_NAMES = "id|csn|mrn|patient|encounter|account|visit|number|nbr|num|no"
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def read_files(files: list[Path], folder: Path, names: Names, scratch: Path) -> list[Part]:
    """One part for each layout among the files. Text and workbooks are parsed into `scratch`."""
    numbers = count()
    layouts: dict[object, list[Part]] = defaultdict(list)
    with_rows = set()
    for file in sorted(files):
        label, in_path = _label(file, folder), _partition(file, folder)
        try:
            parts = _read_file(file, label, replace(names, in_path=in_path), scratch, numbers)
        except UnicodeError:
            raise InputProblem(
                f"{label} is not all UTF-8, UTF-16 or Windows-1252 text. Save it as UTF-8."
            ) from None
        except (*_DAMAGED, OSError, duckdb.IOException) as error:
            if isinstance(error, duckdb.IOException) or getattr(error, "errno", 0) in _NO_ROOM:
                for copy in scratch.iterdir():  # The message itself needs room in the warehouse.
                    copy.unlink()
                raise InputProblem(
                    f"There is no room in {scratch} for a parsed copy of {label}. Free some of "
                    "that disk, or put the warehouse file on another."
                ) from None
            cause = getattr(error, "strerror", None) or (
                f"it is damaged, cut short, locked with a password or not a {file.suffix} file"
            )
            raise InputProblem(f"{label} cannot be read: {cause}.") from None
        for part in parts:
            if part.row_count:
                layouts[frozenset(part.columns), part.separator].append(part)
                with_rows.add(file)
    pieces = [part for parts in layouts.values() for part in parts]
    if pieces and all(part.fills_a_sheet for part in pieces):
        raise InputProblem(
            f"{pieces[0].label} ends at row {limits.SHEET_ROWS:,}, where a spreadsheet cuts a "
            "table short. Export it again as CSV or Parquet, without opening it in one."
        )
    if names.table.name != "verdicts":
        _refuse_copies(sorted(with_rows), folder)
    return sorted(map(_joined, layouts.values()), key=lambda part: part.label)


def first_rows(file: Path, names: Names) -> list[sheets.Rows] | None:
    """The first rows of a file, or of each of its sheets, as text. None if it cannot be read."""
    try:
        if file.suffix.lower() == ".xlsx":
            return [rows[:SAMPLE_ROWS] for rows in sheets.read_sheets(file, file.name)[0].values()]
        if file.suffix.lower() != ".parquet":
            return [split_rows(decoding.first_text(file, file.name), names)]
        with pq.ParquetFile(file, coerce_int96_timestamp_unit="us") as parquet:
            batches = islice(parquet.iter_batches(SAMPLE_ROWS), 1)
            rows = [row.values() for batch in batches for row in batch.to_pylist()]
            cells = [["" if cell is None else str(cell) for cell in row] for row in rows]
            return [[parquet.schema_arrow.names, *cells]]
    except (*_DAMAGED, OSError, ValueError, OverflowError, InputProblem):
        return None


def _partition(file: Path, folder: Path) -> dict[str, str | None]:
    """The columns in a path such as encounters/patient_class=Outpatient/part-0.parquet."""
    pairs = [name.split("=", 1) for name in file.relative_to(folder).parts[:-1] if "=" in name]
    return {
        unquote(name): None if value == "__HIVE_DEFAULT_PARTITION__" else unquote(value)
        for name, value in pairs
    }


def _label(file: Path, folder: Path) -> str:
    """A file's name for messages, without any id that a partition's folder holds."""
    return re.sub(rf"(?i)({_ID_NAMES})=[^/]*/", r"\1=*/", file.relative_to(folder).as_posix())


def _read_file(file: Path, label: str, names: Names, scratch: Path, numbers: count) -> list[Part]:
    if file.suffix.lower() == ".parquet":
        copy = scratch / f"{names.table.name}_{next(numbers)}.parquet"
        return [parquet_part(file, label, names, copy)]
    text = scratch / f"{names.table.name}.text"
    try:
        if file.suffix.lower() == ".xlsx":
            labels = sheets.write_sheets(file, label, names, text)
        else:
            decoding.write_text(file, label, text)
            labels = iter([label])
        parts = []
        for piece, number in zip(labels, numbers, strict=False):
            target = scratch / f"{names.table.name}_{number}.parquet"
            parts.append(text_part(text, piece, names, target, number))
        if len(parts) > 1:
            detail = f"{label} has {len(parts)} sheets with the table's header, and all were read."
            parts[0].notes.append(
                Note("several_sheets", None, detail, "Remove any that repeat rows.")
            )
        return parts
    finally:
        text.unlink(missing_ok=True)


def _refuse_copies(files: list[Path], folder: Path) -> None:
    by_size = defaultdict(list)
    for file in files:
        # Two partitions may differ only in what their folders say.
        by_size[file.stat().st_size, *_partition(file, folder).items()].append(file)
    for same_size in by_size.values():
        for one, other in combinations(same_size, 2):
            if filecmp.cmp(one, other, shallow=False):
                raise InputProblem(
                    f"{_label(one, folder)} and {_label(other, folder)} are the same file, "
                    "and would count twice. Remove one."
                )


def _joined(parts: list[Part]) -> Part:
    return replace(
        parts[0],
        label=listed(sorted(part.label for part in parts), most=3),
        row_count=sum(part.row_count for part in parts),
        paths=[path for part in parts for path in part.paths],
        notes=[note for part in parts for note in part.notes],
    )
