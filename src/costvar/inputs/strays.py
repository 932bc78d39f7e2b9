"""Judges what else lies in the input folder. To skip part of a table would be to lose its rows."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import duckdb

from costvar.inputs import InputProblem, folder, reading
from costvar.inputs.delimited import glob_escaped
from costvar.inputs.headers import Names, is_data, name_key
from costvar.inputs.ids import LINKS, SAMPLE_ROWS, Ids
from costvar.inputs.parts import Part

# What follows a table's name in that of a part: 2022, FY22, 2022Q1, part2, Jan2022.
_PART = r"((part|pt|[fc]y|[qh]|(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*)?\d)+"


def refuse_part(other: Path, names: Names, parts: dict[str, list[Part]]) -> None:
    """Stop on a file or folder that may be part of the table, given the parts that were read."""
    name, stem = names.table.name, name_key(other.name.split(".")[0])
    if re.fullmatch(name_key(name) + _PART, stem):
        is_part = True
    elif stem.startswith(name_key(name)):
        # costs.xls is what costs.csv was saved from.
        is_original = stem == name_key(name) and other.is_file()
        files = [] if is_original else folder.files_under(other)
        is_part = not all(_is_harmless(file, names, parts) for file in files)
    else:
        # Many files have an encounter and a code, but a file with the header of costs holds money.
        may_be_costs = name == "costs" and other.is_file() and folder.is_readable(other)
        sheets = reading.first_rows(other, names) if may_be_costs else None
        is_part = any(_has_header(rows, names) for rows in sheets or [])
    if is_part:
        raise _stray(other, name, ", and map any columns of other names with column_names")


def refuse_part_of_source(other: Path, names: Names) -> None:
    """The same for a connector's own source, where poe_detail and concept_class are no parts."""
    name, stem = names.table.name, name_key(other.name.split(".")[0])
    if stem == name_key(name) or not stem.startswith(name_key(name)):
        return
    sheets = reading.first_rows(other, names) if folder.is_readable(other) else None
    columns = [names.find(names.header_among(rows)) for rows in sheets or []]
    has_header = any(len(found) > 3 and not names.missing(found) for found in columns)
    if has_header or re.fullmatch(name_key(name) + _PART, stem):
        raise _stray(other, name)


def _stray(other: Path, name: str, more: str = "") -> InputProblem:
    return InputProblem(
        f"{other.name} looks like part of {name}. If it is, put all the parts in the folder "
        f"{name}/, or choose them with the var table_names: {{{name}: '{name}*'}}{more}. "
        "If it is not, move it out of the input_dir."
    )


def _has_header(rows: list[list[str]], names: Names) -> bool:
    """A list of the table's columns, one to a row, is no header."""
    header = names.header_among(rows)
    return names.likeness(header)[0] and len(names.find(header)) > 1


def _is_harmless(file: Path, names: Names, parts: dict[str, list[Part]]) -> bool:
    """Whether a file can be opened, and has neither the table's header nor rows like its own."""
    sheets = reading.first_rows(file, names) if folder.is_readable(file) else None
    if sheets is None or any(_has_header(rows, names) for rows in sheets):
        return False
    table = names.table
    if not table.columns.keys() & set(LINKS):
        # With no ids to look for, any table of figures that is wide enough may be part of it.
        return not any(
            sum(len(row) >= len(table.required) and is_data(row) for row in rows) >= len(rows) / 2
            for rows in sheets
            if rows
        )
    # Money may be billed under ids that the rest of the input does not have.
    known = _sample_ids([*parts.get("encounters", []), *parts.get(table.name, [])])
    ids = Ids(known, or_any_long=table.name == "costs")
    return not any(map(ids.are_in, sheets))


def _sample_ids(parts: Iterable[Part]) -> Iterator[str]:
    with duckdb.connect() as connection:
        for part in parts:
            rows = connection.read_parquet(list(map(glob_escaped, part.paths)), union_by_name=True)
            for name in (column.source_column for column in part.columns if column.name in LINKS):
                quoted = name.replace('"', '""')
                ids = rows.select(f'"{quoted}"::varchar as id').filter("id is not null").distinct()
                yield from (id_ for (id_,) in ids.order("hash(id)").limit(SAMPLE_ROWS).fetchall())
