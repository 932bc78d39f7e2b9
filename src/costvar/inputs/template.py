"""`costvar template`: empty input files to fill in."""

from collections.abc import Mapping
from pathlib import Path

from costvar.inputs import InputProblem
from costvar.inputs.contract import Table
from costvar.inputs.folder import find_files


def write_templates(folder: Path, tables: Mapping[str, Table]) -> list[Path]:
    """Write a header for each table. Any that is left empty is the same as no file."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if taken := [name for name in tables if find_files(folder, name)]:
            raise InputProblem(f"{folder} already holds {', '.join(taken)}. Name an empty folder.")
        paths = [folder / f"{name}.csv" for name in tables]
        for path, table in zip(paths, tables.values(), strict=True):
            path.write_text(",".join(table.columns) + "\n", encoding="utf-8")
    except OSError as error:
        raise InputProblem(f"{folder} cannot be written to: {error.strerror}.") from None
    return paths
