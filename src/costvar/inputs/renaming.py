"""The vars table_names and column_names: a hospital's own names for the contract's."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from costvar.inputs import InputProblem
from costvar.inputs.contract import Table
from costvar.inputs.headers import Names, listed, name_key, nearest


@dataclass(frozen=True)
class Renaming:
    contract: Mapping[str, Table]
    tables: dict[str, Any]
    columns: dict[str, Any]

    @classmethod
    def from_json(
        cls, contract: Mapping[str, Table], table_names: str, column_names: str
    ) -> "Renaming":
        renaming = cls(contract, json.loads(table_names), json.loads(column_names))
        for name, value in renaming.tables.items():
            if name not in contract or not isinstance(value, str):
                raise InputProblem(
                    f"The var table_names cannot map '{name}'."
                    f"{'' if name in contract else nearest(name, contract)} "
                    f"Give one name of yours for any of {listed(contract)}."
                )
        for name, value in renaming.columns.items():
            if not isinstance(value, dict):
                _check_column(name, contract.values())
            elif name not in contract:
                raise InputProblem(
                    f"The var column_names has '{name}', which is not one of {listed(contract)}."
                    + nearest(name, contract)
                )
            else:
                for column in value:
                    _check_column(column, [contract[name]])
        return renaming

    def table_name(self, table: str) -> str:
        return self.tables.get(table, table)

    def names(self, table: Table) -> Names:
        """A mapping under a table's name is for that table; one at the top is for every table."""
        shared = {name: value for name, value in self.columns.items() if _has(table, name)}
        mapped = shared | self.columns.get(table.name, {})
        return Names(table, {column: _as_list(value) for column, value in mapped.items()})

    def check_used(self, headers: dict[str, list[str]]) -> None:
        """A mapping that finds nothing is a slip, and would silently leave its column out."""
        for name, value in self.columns.items():
            mapped = value if isinstance(value, dict) else {name: value}
            for column, wanted in mapped.items():
                tables = [name] if isinstance(value, dict) else list(headers)
                found = [cell for table in tables for cell in headers.get(table, [])]
                is_read = any(
                    _has(self.contract[table], column) for table in tables if table in headers
                )
                keys = set(map(name_key, found))
                if is_read and not keys & set(map(name_key, [*_as_list(wanted), column])):
                    raise InputProblem(
                        f"The var column_names maps {column} to {listed(_as_list(wanted))}, but "
                        f"there is no such column in {listed(tables)}. "
                        f"The columns are {listed(dict.fromkeys(found))}."
                    )


def _has(table: Table, column: str) -> bool:
    is_fact = table.takes_facts and column.startswith("x_") and column.isidentifier()
    return is_fact or column in table.columns


def _check_column(column: str, tables: Collection[Table]) -> None:
    if not any(_has(table, column) for table in tables):
        likest = nearest(column, (name for table in tables for name in table.columns))
        raise InputProblem(
            f"The var column_names has '{column}', which is not a column that costvar reads."
            f"{likest} "
            "Put costvar's name first and yours second, as in {encounter_id: PAT_ENC_CSN_ID}."
        )


def _as_list(value: Any) -> list[str]:
    return [str(name) for name in (value if isinstance(value, list) else [value])]
