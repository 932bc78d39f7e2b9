"""A table that costvar reads, as a source's schema file declares it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any


@dataclass(frozen=True)
class Table:
    """A table's columns, each with the kind of value that is read from it."""

    name: str
    columns: Mapping[str, str]
    required: Sequence[str]
    # Sets of columns that say which stay a row belongs to. One whole set is needed.
    links: Sequence[Sequence[str]] = ()
    synonyms: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # For a required column, another that will do in its place.
    stand_ins: Mapping[str, str] = field(default_factory=dict)
    takes_facts: bool = False
    is_needed: bool = False
    has_any_name: bool = False  # Every file in the folder is this table.
    can_be_mapped: bool = True
    others: Sequence[str] = ()  # The names of sheets that hold another table.


def tables_of(declared: Iterable[Mapping[str, Any]], **shared: Any) -> dict[str, Table]:
    """Each table by name. All of its columns are required, unless it says which are."""
    tables = {}
    for table in declared:
        columns = {column["name"]: column["data_type"] for column in table["columns"]}
        rules = {"required": list(columns)} | table.get("config", {}).get("meta", {}) | shared
        tables[table["name"]] = Table(table["name"], columns, **rules)
    return {
        name: replace(table, others=[*table.others, *(each for each in tables if each != name)])
        for name, table in tables.items()
    }
