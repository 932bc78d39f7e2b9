"""Finds the sheets of a workbook that hold a table, and writes each again as text."""

import csv
import datetime
import zipfile
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from typing import Any

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from costvar.inputs import InputProblem, limits
from costvar.inputs.decoding import plain
from costvar.inputs.headers import Names, is_data, listed, name_key, numbered
from costvar.inputs.ids import LINKS, SAMPLE_ROWS, Ids

Rows = list[list[str]]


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


def _choose(sheets: dict[str, Rows], label: str, names: Names) -> list[str]:
    table = names.table.name
    # One workbook may hold several tables, each on a sheet of its name.
    others = set(map(name_key, names.table.others))
    sheets = {name: rows for name, rows in sheets.items() if name_key(name) not in others} or sheets
    headers = {name: names.header_among(rows) for name, rows in sheets.items()}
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
    sample = below[:SAMPLE_ROWS] + below[-SAMPLE_ROWS:]
    links = [at for column, at in names.find(header).items() if column in LINKS]
    ids, patterns = Ids(row[at] for row in sample for at in links), set(map(numbered, sample))
    for name, rows in sheets.items():
        goes_on = rows and is_data(rows[0]) and numbered(rows[0]) in patterns
        if name not in chosen and (goes_on or ids.are_in(rows)):
            raise InputProblem(
                f"{label} has a sheet, {listed([name])}, that has rows without the header of "
                f"{table}. Give it the same header if it goes on from another, or else remove it."
            )
    return chosen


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
