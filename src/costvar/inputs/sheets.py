"""Finds the sheets of a workbook that hold a table, and writes each again as text."""

import csv
import datetime
import re
import zipfile
from collections.abc import Iterator
from itertools import combinations, zip_longest
from pathlib import Path
from typing import Any

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from costvar.inputs import InputProblem, limits
from costvar.inputs.decoding import plain
from costvar.inputs.headers import Names, is_data, listed, name_key, numbered

Rows = list[list[str]]
_SAMPLE_ROWS = 1000


def write_sheets(source: Path, label: str, names: Names, target: Path) -> Iterator[str]:
    """Write each sheet that holds the table to `target` in turn, and yield its label."""
    sheets, hidden = read_sheets(source, label)
    chosen = _choose(sheets, label, names)
    if hidden & set(chosen) and len(chosen) > 1:
        raise InputProblem(
            f"{label} has rows of {names.table.name} in a hidden sheet, "
            f"{listed(sorted(hidden & set(chosen)))}. Delete it if it is a draft, or unhide it."
        )
    for name in chosen:
        with target.open("w", encoding="utf-8", newline="") as output:
            csv.writer(output, delimiter="\t", lineterminator="\n").writerows(sheets[name])
        yield f"{label} (sheet {name})" if len(chosen) > 1 else label


def read_sheets(source: Path, label: str) -> tuple[dict[str, Rows], set[str]]:
    """Each sheet's cells as text, and the names of the hidden sheets."""
    with zipfile.ZipFile(source) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.WORKBOOK_BYTES:
            raise InputProblem(
                f"{label} unpacks to more than the limit of {limits.WORKBOOK_BYTES / 1e9:.0f} GB. "
                "Export it as CSV or Parquet."
            )
    sheets, hidden = {}, set()
    with CalamineWorkbook.from_path(source) as book:
        for about in book.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                rows = sheet.to_python(preserve_errors=True)
                sheets[about.name] = [[_text(cell) for cell in row] for row in rows]
                if about.visible != SheetVisibleEnum.Visible:
                    hidden.add(about.name)
    return sheets, hidden


def header_of(rows: Rows, names: Names) -> list[str]:
    return max(rows[: limits.ROWS_ABOVE_HEADER], key=names.likeness, default=[])


def _choose(sheets: dict[str, Rows], label: str, names: Names) -> list[str]:
    table = names.table.name
    # One workbook may hold several tables, each on a sheet of its name.
    others = set(map(name_key, names.table.others))
    sheets = {name: rows for name, rows in sheets.items() if name_key(name) not in others} or sheets
    headers = {name: header_of(rows, names) for name, rows in sheets.items()}
    whole = [name for name, header in headers.items() if names.likeness(header)[0]]
    if not whole:
        return sorted(headers, key=lambda name: names.likeness(headers[name]))[-1:]
    named = [name for name in whole if name_key(name) == name_key(table)]
    is_alike = len({frozenset(names.find(headers[name])) for name in whole}) == 1
    if not (chosen := whole if is_alike else named):
        raise InputProblem(
            f"{label} has several different sheets that could be {table}: "
            f"{listed(whole)}. Give them one header, or keep only the right one."
        )
    if any(sheets[one] == sheets[other] for one, other in combinations(chosen, 2)):
        raise InputProblem(f"{label} has two sheets that are the same. Remove one.")

    first, header = sheets[chosen[0]], headers[chosen[0]]
    below = first[first.index(header) + 1 :]
    sample = below[:_SAMPLE_ROWS] + below[-_SAMPLE_ROWS:]
    shapes, patterns = _id_shapes(sample, names.find(header)), set(map(numbered, sample))
    for name, rows in sheets.items():
        goes_on = rows and is_data(rows[0]) and numbered(rows[0]) in patterns
        if name not in chosen and (goes_on or _lists_stays(rows, shapes)):
            raise InputProblem(
                f"{label} has a sheet, {listed([name])}, that has rows without the header of "
                f"{table}. Give it the same header if it goes on from another, or else remove it."
            )
    return chosen


def _shape(cell: str) -> tuple[bool, str, int]:
    """What ids of one system share: whether they have letters, their punctuation, their length."""
    return bool(re.search(r"[^\W\d]", cell)), re.sub(r"\w", "", cell), len(cell)


def _id_shapes(sample: Rows, found: dict[str, int]) -> set[tuple[bool, str, int]]:
    links = [found[f"{n}_id"] for n in ("encounter", "account", "patient") if f"{n}_id" in found]
    shapes = {_shape(row[at]) for row in sample for at in links if re.search(r"\d", row[at])}
    # Ids that count upwards gain a digit.
    return shapes | {(letters, marks, length + 1) for letters, marks, length in shapes}


def _lists_stays(rows: Rows, shapes: set[tuple[bool, str, int]]) -> bool:
    """Whether a column is mostly ids like the table's. A cover note or a summary has none."""
    filled = [row for row in rows[:_SAMPLE_ROWS] if re.search(r"\d", "".join(row))]
    return any(
        sum(bool(re.search(r"\d", cell)) and _shape(cell) in shapes for cell in column)
        > len(column) / 2
        for column in zip_longest(*filled, fillvalue="")
    )


def _text(cell: Any) -> str:
    if isinstance(cell, float) and cell.is_integer():
        # A spreadsheet keeps 15 digits. Past that, the exponent shows staging that an id is lost.
        return str(int(cell)) if abs(cell) < 1e15 else f"{cell:.14E}"
    if isinstance(cell, datetime.datetime):
        return (cell + datetime.timedelta(seconds=0.5)).isoformat(" ", "seconds")
    if isinstance(cell, datetime.date):
        return f"{cell} 00:00:00"
    if isinstance(cell, CellError):
        return cell.value
    return plain(str(cell)).replace("\r\n", "\n").replace("\r", "\n")
