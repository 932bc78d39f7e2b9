"""Runs sqlfluff on every SQL file. dbt compiles only enabled models, so each choice gets a run.

python .ci/lint_sql.py [--changed] [--fix]
"""

import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

# Its trees are many small objects, which Python's collector would otherwise walk again and again.
SQLFLUFF = "import gc; gc.set_threshold(200_000); from sqlfluff.cli.commands import cli; cli()"


def settings_for(path: Path) -> str | None:
    """The vars that enable a file, as sqlfluff's settings. None if it is no part of dbt."""
    if path.parts[0] == "src":
        return None
    if path.with_name(f"connector_{path.parent.name}.sql").exists() and path.parent.name != "demo":
        return f"connector = {path.parent.name}\ninput_dir = input\ninput_schema = input"
    return "method = paper" if path.stem in ("int_paper_slots", "int_drg_features") else ""


def git(*arguments: str) -> set[str]:
    return set(subprocess.check_output(["git", *arguments, "--", "*.sql"], text=True).splitlines())


def main(*options: str) -> int:
    known = git("diff", "--name-only", "HEAD") if "--changed" in options else git("ls-files")
    runs = defaultdict(list)
    for path in map(Path, sorted(known | git("ls-files", "--others", "--exclude-standard"))):
        if path.exists() and "macros" not in path.parts:
            runs[settings_for(path)].append(str(path))
    action = "fix" if "--fix" in options else "lint"
    failed = 0
    with tempfile.TemporaryDirectory() as scratch:
        config = Path(scratch, "vars.cfg")
        env = os.environ | {"COSTVAR_DATABASE": f"{scratch}/costvar.duckdb"}
        for settings, paths in runs.items():
            config.write_text(f"[sqlfluff:templater:dbt:context]\n{settings}")
            how = ["--templater", "raw"] if settings is None else ["--config", str(config)]
            command = [sys.executable, "-c", SQLFLUFF, action, *how, *paths]
            failed |= subprocess.call(command, env=env)
    return failed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
