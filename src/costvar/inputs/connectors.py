"""Finds a source's tables: in a folder of files, among the warehouse's own, or in another database.

A request is the one row of `input_sources`, `verdict_source` or a connector's own `<name>_source`.
"""

import json
import pkgutil
import shutil
import zoneinfo
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from importlib import resources
from pathlib import Path
from types import SimpleNamespace

import pyarrow as pa

from costvar.inputs import InputProblem, folder, reading, server, strays
from costvar.inputs.catalog import Found, catalog
from costvar.inputs.contract import Table, tables_of
from costvar.inputs.headers import Names, listed, name_key
from costvar.inputs.parts import Note, Part, relation_part
from costvar.inputs.renaming import Renaming

Request = SimpleNamespace
Tables = dict[str, Table]

_LOOKUPS = ("cost_ratios", "exposure_groups", "price_index")


def find_input(request: Request) -> pa.Table:
    """The catalog of every table but verdicts."""
    tables = tables_of(json.loads(request.declared))
    return catalog(tables, partial(_find_input, request, tables))


def find_verdicts(request: Request) -> pa.Table:
    """The catalog of verdicts, which any connector may have as files in input_dir."""
    tables = tables_of(json.loads(request.declared))
    return catalog(tables, partial(_find_verdicts, request, tables))


def find_source(request: Request) -> pa.Table:
    """The catalog of a connector's own files, which its SQL turns into the contract."""
    tables = tables_of(json.loads(request.declared), can_be_mapped=False)
    return catalog(tables, partial(_find_source, request, tables))


def _empty_scratch(request: Request) -> Path:
    """A private folder for parsed copies of the input, cleared of the last run's."""
    path = Path(request.scratch_dir).resolve()
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if path.exists():
        shutil.rmtree(path)
    path.mkdir()
    return path


def _existing(input_dir: str) -> Path:
    path = Path(input_dir).expanduser().resolve()
    if not path.exists():
        raise InputProblem(f"The input_dir {input_dir} does not exist.")
    return path


def _says_simulated(input_dir: Path) -> bool:
    truth = input_dir / "truth.json"
    try:
        return truth.is_file() and json.loads(truth.read_bytes()).get("simulated") is True
    except (ValueError, AttributeError):
        return False


def _find_source(request: Request, tables: Tables) -> Found:
    renaming = Renaming.from_json(tables, request.table_names, "{}")
    if request.input_schema and hasattr(request, "relations"):
        return _find_source_tables(request, renaming)
    if request.input_dir is None:
        raise InputProblem(f"The connector {request.connector} needs the var input_dir.")
    path, scratch = _existing(request.input_dir), _empty_scratch(request)
    if (inner := path / getattr(request, "subfolder", "")).is_dir():
        path = inner
    home = path if path.is_dir() else path.parent
    found = Found(is_simulated=_says_simulated(home))
    for name, table in tables.items():
        own = renaming.table_name(name)
        if own == name and not table.has_any_name and path.is_dir():
            for other in folder.entries(path):
                strays.refuse_part_of_source(other, Names(table, {}))
        takes_all = table.has_any_name and own == name
        files = folder.data_files(path) if takes_all else folder.find_files(path, own)
        found.parts[name] = reading.read_files(files, home, Names(table, {}), scratch)
        if (table.is_needed or own != name) and not found.parts[name]:
            raise InputProblem(f"The input_dir {request.input_dir} has no file of {own}.")
    return found


def _find_source_tables(request: Request, renaming: Renaming) -> Found:
    """input_schema is in the database that $COSTVAR_SOURCE names, or else in the warehouse."""
    if server.is_named():
        parts = _find_remote(request, renaming, renaming.contract, _empty_scratch(request))
    else:
        parts = _find_relations(request.relations, renaming)
    for name, table in renaming.contract.items():
        if (table.is_needed or name in renaming.tables) and not parts.get(name):
            raise InputProblem(
                f"The schema {request.input_schema} has no rows of {renaming.table_name(name)}. If "
                f"it is in a database other than the warehouse, set {server.VARIABLE}."
            )
    return Found(parts)


def _find_remote(
    request: Request, renaming: Renaming, names: Iterable[str], scratch: Path
) -> dict[str, list[Part]]:
    from costvar.inputs import database

    wanted = {n: (renaming.table_name(n), renaming.names(renaming.contract[n])) for n in names}
    return database.read_tables(request.input_schema, wanted, scratch)


def _find_input(request: Request, tables: Tables) -> Found:
    if request.time_zone and request.time_zone not in zoneinfo.available_timezones():
        raise InputProblem(
            f"The var time_zone must be a name such as America/New_York, not {request.time_zone}."
        )
    renaming = Renaming.from_json(tables, request.table_names, request.column_names)
    if request.folder or request.writer:
        found, place = _find_files(request, renaming)
    elif request.is_remote:
        names = [name for name in tables if name != "verdicts"]
        found = Found(_find_remote(request, renaming, names, _empty_scratch(request)))
        place = "The database"
    else:
        found = Found(_find_relations(request.relations, renaming))
        place = f"The schema {request.input_schema}" if request.input_schema else "The input_dir"
        if request.is_standard:
            _add_lookups(request, renaming, found)

    given = [name for name, parts in found.parts.items() if parts]
    for name in renaming.tables.keys() - {"verdicts"} - found.parts.keys():
        raise InputProblem(f"{place} has no {renaming.tables[name]}, which table_names asks for.")
    missing = [name for name, table in tables.items() if table.is_needed and name not in given]
    if empty := [name for name in missing if name in found.parts and given != ["panel"]]:
        raise InputProblem(f"The input has no rows in {listed(empty)}, which costvar needs.")
    if missing and given != ["panel"]:
        raise InputProblem(
            f"{place} has no table {listed(missing)}. Add it, or give your own name for it with "
            f"the var table_names: {{{missing[0]}: YOUR_NAME}}."
        )
    renaming.check_used(
        {name: [cell for part in found.parts[name] for cell in part.header] for name in given}
    )
    for name in given:
        _note_columns(tables[name], found.parts[name])
    return found


def _find_files(request: Request, renaming: Renaming) -> tuple[Found, str]:
    scratch = _empty_scratch(request)
    if request.writer:
        input_dir = scratch / "written"
        pkgutil.resolve_name(request.writer)(input_dir)
    elif not (input_dir := _existing(request.folder)).is_dir():
        raise InputProblem(f"The input_dir {request.folder} is a file: name its folder.")

    files = {
        name: folder.find_files(input_dir, renaming.table_name(name))
        for name in renaming.contract
        if name != "verdicts"
    }
    found = Found(is_simulated=_says_simulated(input_dir))
    for name, paths in files.items():
        if paths:
            names = renaming.names(renaming.contract[name])
            found.parts[name] = reading.read_files(paths, input_dir, names, scratch)
    read = {file.relative_to(input_dir).parts[0] for paths in files.values() for file in paths}
    verdicts = name_key(renaming.table_name("verdicts").split(".")[0])
    others = [
        path.name
        for path in folder.entries(input_dir)
        if path.name not in read and name_key(path.name.split(".")[0]) != verdicts
    ]
    for name in sorted(files.keys() - renaming.tables.keys()):
        names = renaming.names(renaming.contract[name])
        for other in others:
            strays.refuse_part(input_dir / other, names, found.parts)
    if others:
        action = "If one is a table, give it the table's name or map it with table_names."
        found.notes.append(Note("files_not_read", None, f"Not read: {listed(others)}.", action))
    holds = f" (it holds {listed(sorted([*read, *others]), most=15) or 'nothing'})"
    return found, f"The input_dir {request.folder}{holds}"


def _add_lookups(request: Request, renaming: Renaming, found: Found) -> None:
    """The tables that no standard has: files in input_dir, or else tables in input_schema."""
    scratch, home = _empty_scratch(request), Path(request.input_dir or "").expanduser().resolve()
    for name in _LOOKUPS if request.input_dir and home.is_dir() else ():
        if files := folder.find_files(home, renaming.table_name(name)):
            names = renaming.names(renaming.contract[name])
            found.parts[name] = reading.read_files(files, home, names, scratch)
    if request.input_schema and server.is_named():
        rest = [name for name in _LOOKUPS if name not in found.parts]
        found.parts |= _find_remote(request, renaming, rest, scratch)
    else:
        found.parts |= _find_relations(request.lookups, renaming) | found.parts

    if request.cost_basis.startswith("charges") and found.parts.get("cost_ratios"):
        for part in found.parts["costs"]:
            part.columns = tuple(
                replace(column, name="charge") if column.name == "direct_cost" else column
                for column in part.columns
            )
    if request.cost_basis == "bed-days" and found.parts.get("price_index"):
        found.parts["price_index"] = []
        detail = "The table price_index was not used, because bed-days have no price."
        found.notes.append(Note("price_index_not_used", None, detail, "Nothing."))


def _find_relations(relations: str, renaming: Renaming) -> dict[str, list[Part]]:
    parts = {}
    for name, source in json.loads(relations).items():
        part = relation_part(**source, names=renaming.names(renaming.contract[name]))
        parts[name] = [part] if part.row_count else []
    return parts


def _note_columns(table: Table, parts: list[Part]) -> None:
    """Columns that may be a slip: one part lacks them, or they are under another name."""
    everywhere = {column.name for part in parts for column in part.columns}
    for part in parts:
        absent = table.columns.keys() - {column.name for column in part.columns}
        if lacking := sorted(absent & everywhere):
            detail = f"{part.label} has no {listed(lacking)}, which the table's other files have."
            part.notes.append(Note("column_in_some_files", part.row_count, detail, "Add it."))
        if absent and part.unused:
            detail = f"{part.label} has columns that were not read: {listed(part.unused)}."
            action = f"If one holds {listed(sorted(absent))}, map it with column_names."
            part.notes.append(Note("columns_not_read", None, detail, action))


def _find_verdicts(request: Request, tables: Tables) -> Found:
    scratch = _empty_scratch(request)
    try:
        renaming = Renaming.from_json(tables, request.table_names, request.column_names)
    except InputProblem:
        return Found()  # find_input reports it, and one failure is enough.
    parts = _find_relations(request.relations, renaming).get("verdicts", [])
    if request.connector == "database":
        parts = _find_remote(request, renaming, ["verdicts"], scratch).get("verdicts", [])
    if request.input_dir and (input_dir := Path(request.input_dir).expanduser()).is_dir():
        input_dir = input_dir.resolve()
        files = folder.find_files(input_dir, renaming.table_name("verdicts"))
        parts += reading.read_files(files, input_dir, renaming.names(tables["verdicts"]), scratch)
    elif request.is_demo:
        file = Path(str(resources.files("costvar") / "demo/catalog/verdicts.csv"))
        parts += reading.read_files([file], file.parent, Names(tables["verdicts"], {}), scratch)
    return Found({"verdicts": parts})
