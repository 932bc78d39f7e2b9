"""Finds the header of delimited text, and parses the rows below it, once, to Parquet."""

import csv
import io
import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from pathlib import Path

import duckdb

from costvar.inputs import InputProblem, limits
from costvar.inputs.headers import Layout, Names, is_words
from costvar.inputs.parts import Column, Note, Part, unused_names
from costvar.inputs.remarks import check_count, is_sentence, remove_remarks

_SEPARATORS = ",\t;|"
_HEAD_CHARACTERS = 100_000


def text_part(text: Path, label: str, names: Names, target: Path, file_number: int) -> Part:
    """Write the table's columns, as text, to `target`. `text` is a UTF-8 copy, and is cut short."""
    with text.open(encoding="utf-8", newline="") as file:
        head = file.read(_HEAD_CHARACTERS)
    layout = find_header(head, names)
    if names.missing(names.find(layout.header)):
        if _has_no_rows(head, layout):
            return Part(label, [], (), [], 0)
        _refuse_aligned_columns(head, label, names)
    found = names.match(layout.header, label, layout)
    remarks = remove_remarks(text, label, layout, names)
    added = {"file_number": str(file_number)}
    for name, value in names.only_in_path(found).items():
        added[name] = f"{duckdb.ConstantExpression(value)}::varchar"
    unread = [f"c{at}" for at in range(len(layout.header)) if at not in found.values()]
    if unread and names.table.name == "costs":
        # A subtotal's label may be in any column.
        cells = [f"case when {cell} ilike '%total%' then {cell} end" for cell in unread]
        added["remarks"] = f"concat_ws('|', {', '.join(cells)})"
    rows, was_padded = _parse(text, label, layout, found, target, added)
    check_count(text, label, layout, remarks, rows)

    notes = []
    if remarks.skipped:
        detail = f"{label} ends with totals or remarks, which were skipped."
        notes.append(Note("footer_rows", remarks.skipped, detail, "Nothing, if they are not data."))
    if was_padded:
        detail = f"{label} has rows with fewer cells than its header. The rest were read as blank."
        action = "Check that no value holds a line break without quotes."
        notes.append(Note("short_rows", None, detail, action))
    columns = [Column(name, name) for name in found]
    columns += [
        Column(name, name, "integer" if name == "file_number" else "text") for name in added
    ]
    return Part(
        label,
        [*layout.header, *names.in_path],
        tuple(columns),
        unused_names(layout.header, found),
        rows,
        [target],
        separator=layout.separator,
        notes=notes,
        fills_a_sheet=layout.rows_before_data + rows == limits.SHEET_ROWS,
    )


def _has_no_rows(head: str, layout: Layout) -> bool:
    """Whether the file is what an empty query leaves: at most a header, a rule and a count."""
    filled = [
        line
        for line in head.splitlines()
        if re.search(r"\w", line) and not re.fullmatch(r"\W*(0|no) rows\b.*", line, re.I)
    ]
    # A lone sentence, such as a refused login, is no header.
    is_header = is_words(layout.header) and not is_sentence(layout.header)
    return not filled or (len(filled) == 1 and is_header)


def find_header(head: str, names: Names) -> Layout:
    """The first row that names all that the table needs, or else the row most like a header."""
    layouts = []
    for separator in _SEPARATORS:
        lines = io.StringIO(head[:_HEAD_CHARACTERS], newline=None)
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        for row in islice(reader, limits.ROWS_ABOVE_HEADER):
            layouts.append(Layout(separator, row, reader.line_num))
            if names.likeness(row)[0]:
                return layouts[-1]
    best = max(
        layouts, key=lambda layout: names.likeness(layout.header), default=Layout(",", [], 0)
    )
    rows = [layout.header for layout in layouts if layout.separator == best.separator]
    at = rows.index(best.header) if rows else 0
    return replace(best, above=rows[:at], below=rows[at + 1 :])


def split_rows(head: str, names: Names) -> list[list[str]]:
    """The cells of text whose layout is unknown, and whose columns may be aligned with spaces."""
    lines = io.StringIO(head[:_HEAD_CHARACTERS], newline=None)
    rows = csv.reader(lines, delimiter=find_header(head, names).separator, skipinitialspace=True)
    return [
        re.split(r" {2,}|(?<=\d) (?=\d)", row[0]) if len(row) == 1 else row for row in rows if row
    ]


def _refuse_aligned_columns(head: str, label: str, names: Names) -> None:
    for line in head.splitlines()[: limits.ROWS_ABOVE_HEADER]:
        for cells in (line.split(), re.split(r" {2,}", line)):
            if len(names.find(cells)) > 1 and not re.search(f"[{_SEPARATORS}]", line):
                raise InputProblem(
                    f"{label} has its columns aligned with spaces, which costvar does not read. "
                    "Export it with commas, tabs, semicolons or pipes between them."
                )


def _parse(
    text: Path,
    label: str,
    layout: Layout,
    found: Mapping[str, int],
    target: Path,
    added: Mapping[str, str],
) -> tuple[int, bool]:
    """The number of rows written, and whether any was short."""
    selected = [f'c{at} as "{name}"' for name, at in found.items()]
    selected += [f'{value} as "{name}"' for name, value in added.items()]
    first = f"c{next(iter(found.values()))}"
    filled = ", ".join(f"nullif(trim(c{at}), '')" for at in found.values())
    # Blank rows and a rule of dashes under the header are left out.
    query = f"""
        copy (
            select {", ".join(selected)}
            from read_csv(
                $path, auto_detect = false, header = false, columns = $columns, skip = $skip,
                delim = $separator, quote = $quote, escape = $quote, null_padding = $pad,
                parallel = not $pad, max_line_size = {limits.LINE_BYTES}, compression = 'none'
            )
            where coalesce({filled}) is not null
                and not coalesce({first} like '---%', false)
        ) to $target (format parquet)
    """
    values = {
        "path": glob_escaped(text),
        "target": str(target),
        "columns": {f"c{at}": "varchar" for at in range(len(layout.header))},
        "skip": layout.rows_before_data,
        "separator": layout.separator,
        "quote": '"',
        "pad": False,
    }
    with duckdb.connect(config={"preserve_insertion_order": False}) as connection:
        while True:
            try:
                return connection.execute(query, values).fetchall()[0][0], bool(values["pad"])
            except duckdb.InvalidInputException as error:
                values |= _next_try(str(error), label, layout, values)


def _next_try(error: str, label: str, layout: Layout, tried: Mapping[str, object]) -> dict:
    """What to read differently, or the problem. DuckDB's own message quotes the row."""
    line = re.search(r"CSV Error on Line: (\d+)", error)
    where = f"Row {int(line[1]):,} of {label}" if line else f"A row of {label}"
    cells = re.search(r"Expected Number of Columns: (\d+) Found: (\d+)", error)
    if cells and int(cells[2]) < int(cells[1]) and not tried["pad"]:
        return {"pad": True}  # Spreadsheets drop the blank cells at the end of a row.
    if cells:
        raise InputProblem(
            f"{where} has more cells than its header's {len(layout.header)}. "
            f"Put quotes around values that hold {layout.separator!r}."
        )
    if "Maximum line size" in error:
        raise InputProblem(f"{where} is longer than the limit of {limits.LINE_BYTES:,} bytes.")
    if layout.separator in "\t|" and tried["quote"]:
        return {"quote": ""}  # Databases write tabs and pipes without quoting.
    raise InputProblem(f"{where} has a quote that is not closed or not doubled. Export it again.")


def glob_escaped(path: Path) -> str:
    """DuckDB reads a path as a pattern."""
    return re.sub(r"([*?[])", r"[\1]", str(path))
