"""The part of `costvar check` that proposes lines for costvar.yml."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import duckdb

from costvar import proposals
from costvar.cli.project import input_tables, input_terms
from costvar.cli.settings import FILE, saved
from costvar.inputs import InputProblem
from costvar.proposals import samples


def proposal(settings: Mapping[str, Any], warehouse: Path) -> str:
    """The text to print, if anything can be guessed."""
    try:
        found = list(_samples(settings, warehouse))
        lines = proposals.propose(found, input_tables(), settings, input_terms())
    except (InputProblem, OSError, duckdb.Error):
        return ""  # The check itself says what is wrong with the settings or the source.
    if not lines:
        return ""
    if settings.get("input_dir") and "input_dir" not in saved():
        lines.insert(0, f"input_dir: {proposals.scalar(settings['input_dir'])}")
    title = (
        f"# Guesses, not applied. Read them, add those that are right to {FILE}, and check again."
    )
    return "\n".join([title, *lines])


def _samples(settings: Mapping[str, Any], warehouse: Path) -> Iterable[samples.Sample]:
    connector, schema = settings.get("connector", "files"), settings.get("input_schema")
    mapped = [*input_tables(), *map(str, dict(settings.get("table_names") or {}).values())]
    if connector == "files" and settings.get("input_dir"):
        return samples.of_folder(Path(settings["input_dir"]))
    if connector == "warehouse" and schema:
        return samples.of_warehouse(warehouse, schema, mapped)
    return samples.of_server(schema, mapped) if connector == "database" else []
