"""Finds each table's files in the input folder, and reads them into parts."""

import csv
import filecmp
import zipfile
import zlib
from collections import defaultdict
from dataclasses import replace
from fnmatch import fnmatch
from itertools import combinations, count
from pathlib import Path

import pyarrow as pa
from python_calamine import CalamineError

from costvar.inputs import InputProblem, decoding, limits
from costvar.inputs.delimited import text_part
from costvar.inputs.headers import Names, listed, name_key
from costvar.inputs.parts import Note, Part, parquet_part

_TEXT = (".csv", ".tsv", ".txt")
SUFFIXES = (".parquet", ".xlsx", *_TEXT, *(f"{suffix}.gz" for suffix in _TEXT))
_NEVER_DATA = (".md", ".pdf", ".json", ".crc", ".ini", ".db", ".log", ".sql", ".docx")
_DAMAGED = (pa.ArrowException, zipfile.BadZipFile, zlib.error, EOFError, CalamineError, csv.Error)


def entries(folder: Path) -> list[Path]:
    """What a folder holds, without lock files, notes and what file systems leave behind."""
    return sorted(
        path
        for path in folder.iterdir()
        if not path.name.lower().startswith((".", "~$", "_", "readme", "license"))
        and not path.name.lower().endswith(_NEVER_DATA)
    )


def find_files(folder: Path, name: str) -> list[Path]:
    """The files of the table called `name`, which may also be a file's name or a pattern."""
    if "*" in name:
        places = [path for path in entries(folder) if fnmatch(path.name.lower(), name.lower())]
    else:
        places = [path for path in entries(folder) if _is_named(path, name)]
        places = [path for path in places if path.is_dir() or _is_readable(path)] or places
        # Verdicts add up across files. Two copies of any other table would count twice.
        if len(places) > 1 and name != "verdicts":
            raise InputProblem(
                f"The input holds {name} more than once: {listed(path.name for path in places)}. "
                f"Keep one, or put the parts of the table together in the folder {name}/."
            )
    files = [file for place in places for file in files_under(place)]
    for file in files:
        if not _is_readable(file):
            raise InputProblem(
                f"{file.relative_to(folder)} is not a kind of file that costvar reads. "
                "Save it as .parquet, .csv, .csv.gz, .tsv, .txt or .xlsx."
            )
    return files


def data_files(path: Path) -> list[Path]:
    """The file, or those in the folder, that costvar can read, apart from verdicts."""
    files = entries(path) if path.is_dir() else [path]
    return [file for file in files if _is_readable(file) and not _is_named(file, "verdicts")]


def files_under(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return [file for entry in entries(path) for file in files_under(entry)]


def _is_named(path: Path, name: str) -> bool:
    return name_key(name) in (name_key(path.name), name_key(path.name.split(".")[0]))


def _is_readable(path: Path) -> bool:
    return path.name.lower().endswith(SUFFIXES)


def read_files(files: list[Path], folder: Path, names: Names, scratch: Path) -> list[Part]:
    """One part for each layout among the files. Text and workbooks are parsed into `scratch`."""
    numbers = count()
    layouts: dict[object, list[Part]] = defaultdict(list)
    with_rows = set()
    for file in sorted(files, key=lambda file: (file.stat().st_mtime_ns, file)):
        label = file.relative_to(folder).as_posix()
        try:
            parts = _read_file(file, label, names, scratch, numbers)
        except UnicodeError:
            raise InputProblem(
                f"{label} is not all UTF-8, UTF-16 or Windows-1252 text. Save it as UTF-8."
            ) from None
        except (*_DAMAGED, OSError) as error:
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


def _read_file(file: Path, label: str, names: Names, scratch: Path, numbers: count) -> list[Part]:
    if file.suffix.lower() == ".parquet":
        return [parquet_part(file, label, names)]
    text = scratch / f"{names.table.name}.text"
    try:
        if file.suffix.lower() == ".xlsx":
            labels = decoding.write_sheets(file, label, names, text)
        else:
            decoding.write_text(file, label, text)
            labels = iter([label])
        parts = []
        for piece, number in zip(labels, numbers, strict=False):
            target = scratch / f"{names.table.name}_{number}.parquet"
            constants = {"file_number": number, "saved_at_seconds": int(file.stat().st_mtime)}
            parts.append(text_part(text, piece, names, target, constants))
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
        by_size[file.stat().st_size].append(file)
    for same_size in by_size.values():
        for one, other in combinations(same_size, 2):
            if filecmp.cmp(one, other, shallow=False):
                raise InputProblem(
                    f"{one.relative_to(folder)} and {other.relative_to(folder)} are the same file, "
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
