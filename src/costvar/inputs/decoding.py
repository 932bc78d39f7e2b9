"""Writes a text file or a workbook again as plain UTF-8 text, a block at a time."""

import codecs
import csv
import datetime
import gzip
import io
import zipfile
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from typing import Any

import chardet
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum

from costvar.inputs import InputProblem, limits
from costvar.inputs.headers import Names, listed, name_key

_BLOCK_BYTES = 1_000_000
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


def write_text(source: Path, label: str, target: Path) -> None:
    # ASCII says nothing about the encoding, and an export's first accent may come late.
    sample = next((b for b in _blocks(source, label) if not b.isascii() or b"\0" in b), b"")
    found = chardet.detect(sample, max_bytes=2 * limits.LINE_BYTES, include_encodings=_ENCODINGS)
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    with target.open("w", encoding="utf-8", newline="") as output:
        for text in codecs.iterdecode(_blocks(source, label), found["encoding"] or "utf-8"):
            output.write(newlines.decode(text.replace("\ufeff", "")))
        output.write(newlines.decode("", final=True))


def _blocks(source: Path, label: str) -> Iterator[bytes]:
    by_ratio = max(limits.PACKING_RATIO_FROM_BYTES, limits.PACKING_RATIO * source.stat().st_size)
    most = min(limits.TEXT_BYTES, by_ratio)
    size = 0
    with gzip.open(source) if source.suffix.lower() == ".gz" else source.open("rb") as file:
        while block := file.read(_BLOCK_BYTES):
            rest = file.readline(limits.LINE_BYTES)
            if len(rest) == limits.LINE_BYTES and b"\r" not in rest:
                raise InputProblem(
                    f"{label} has a line longer than the limit of {limits.LINE_BYTES:,} bytes."
                )
            size += len(block) + len(rest)
            if max(size, source.stat().st_size) > most:
                raise InputProblem(
                    f"{label} holds more text than the limit for it, {most / 1e9:,.0f} GB. "
                    "Export it as Parquet."
                )
            yield block + rest


def write_sheets(source: Path, label: str, names: Names, target: Path) -> Iterator[str]:
    """Write each sheet that holds the table to `target` in turn, and yield its label."""
    with zipfile.ZipFile(source) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.WORKBOOK_BYTES:
            raise InputProblem(
                f"{label} unpacks to more than the limit of {limits.WORKBOOK_BYTES / 1e9:.0f} GB. "
                "Export it as CSV or Parquet."
            )
    with CalamineWorkbook.from_path(source) as book:
        sheets = {
            sheet.name: _texts(book.get_sheet_by_name(sheet.name, load_merged_cells=False))
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet
        }
    chosen = _choose_sheets(sheets, label, names)
    for name in chosen:
        with target.open("w", encoding="utf-8", newline="") as output:
            csv.writer(output, delimiter="\t", lineterminator="\n").writerows(sheets[name])
        yield f"{label} (sheet {name})" if len(chosen) > 1 else label


def _choose_sheets(sheets: dict[str, list[list[str]]], label: str, names: Names) -> list[str]:
    headers = {
        name: max(rows[: limits.ROWS_ABOVE_HEADER], key=names.likeness, default=[])
        for name, rows in sheets.items()
    }
    whole = [name for name, header in headers.items() if names.likeness(header)[0]]
    if not whole:
        return sorted(headers, key=lambda name: names.likeness(headers[name]))[-1:]
    if len({frozenset(names.find(headers[name])) for name in whole}) == 1:
        if any(sheets[one] == sheets[other] for one, other in combinations(whole, 2)):
            raise InputProblem(f"{label} has two sheets that are the same. Remove one.")
        return whole
    named = [name for name in whole if name_key(name) == name_key(names.table.name)]
    if not named:
        raise InputProblem(
            f"{label} has several different sheets that could be {names.table.name}: "
            f"{listed(whole)}. Name the right one '{names.table.name}'."
        )
    return named


def _texts(sheet: CalamineSheet) -> list[list[str]]:
    return [[_text(cell) for cell in row] for row in sheet.to_python()]


def _text(cell: Any) -> str:
    if isinstance(cell, float) and cell.is_integer():
        # A spreadsheet keeps 15 digits. Past that, the exponent shows staging that an id is lost.
        return str(int(cell)) if abs(cell) < 1e15 else f"{cell:.14E}"
    if isinstance(cell, datetime.datetime):
        return (cell + datetime.timedelta(seconds=0.5)).isoformat(" ", "seconds")
    if isinstance(cell, datetime.date):
        return f"{cell} 00:00:00"
    return str(cell).replace("\r\n", "\n").replace("\r", "\n")
