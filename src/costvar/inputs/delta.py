"""A Delta table keeps the files that it has replaced. Its log says which are current."""

import json
from pathlib import Path
from urllib.parse import unquote

from costvar.inputs import InputProblem

LOG = "_delta_log"


def current_files(table: Path) -> list[Path]:
    """The files of the table's latest version."""
    commits = sorted((table / LOG).glob("[0-9]" * 20 + ".json"))
    is_plain = bool(commits) and int(commits[-1].stem) == len(commits) - 1
    files: set[str] = set()
    try:
        for commit in commits:
            actions = [json.loads(line) for line in commit.read_bytes().splitlines() if line]
            added = [action["add"] for action in actions if "add" in action]
            files -= {action["remove"]["path"] for action in actions if "remove" in action}
            files |= {file["path"] for file in added}
            is_plain &= not any(file.get("deletionVector") for file in added)
    except (ValueError, KeyError, TypeError):
        is_plain = False
    paths = sorted(table / unquote(name) for name in files)
    if not is_plain or not all(path.is_file() and ".." not in path.parts for path in paths):
        raise InputProblem(
            f"{table.name} is a Delta table whose log or files are incomplete, or that marks rows "
            "as deleted. Export it as plain Parquet, or read it with connector: warehouse."
        )
    return paths
