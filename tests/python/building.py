"""Runs dbt as a user does, in a scratch folder, and reads what it built."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pytest

import warm_dbt

ROOT = Path(__file__).parents[2]


@dataclass
class Build:
    folder: Path
    returncode: int
    log: str

    @property
    def database(self):
        return self.folder / "costvar.duckdb"

    @property
    def latest(self):
        return self.folder / "output" / "latest"

    def sql(self, query):
        with duckdb.connect(self.database, read_only=True) as connection:
            return connection.sql(query).df()

    def compiled(self, name):
        """A model's or a test's SQL. A model that stopped the build has no table to read."""
        paths = self.folder.glob(f"target/compiled/**/{name}.sql")
        return next(path for path in paths if ".yml" not in str(path)).read_text()


def starts_dbt():
    if os.environ.get("COSTVAR_QUICK"):
        pytest.skip("starts dbt")


def build(folder, *arguments, command="build", passes=True, env=None, is_cold=False, **settings):
    """Run `dbt build` with these vars. Everything that it writes goes under `folder`.

    `is_cold` starts the program itself, with none of the shortcuts of `warm_dbt`.
    """
    starts_dbt()
    folder.mkdir(parents=True, exist_ok=True)
    settings = json.dumps({"output_dir": folder / "output", **settings}, default=str)
    paths = {
        "COSTVAR_DATABASE": str(folder / "costvar.duckdb"),
        "DBT_TARGET_PATH": str(folder / "target"),
        "DBT_LOG_PATH": str(folder / "logs"),
    }
    words = ["--no-use-colors", *command.split(), "--vars", settings, *arguments]
    env = {**os.environ, **paths, **(env or {})}
    if is_cold:
        dbt = Path(sys.executable).with_name("dbt")
        run = subprocess.run([dbt, *words], cwd=ROOT, env=env, capture_output=True, text=True)
        code, log = run.returncode, run.stdout + run.stderr
    else:
        code, log = warm_dbt.run(["--no-write-json", *words], ROOT, env)
    assert (code == 0) == passes, log[-6000:]
    return Build(folder, code, log)


def public_data(name):
    """A path under COSTVAR_PUBLIC_DATA. Skips the test when that is not set."""
    folder = os.environ.get("COSTVAR_PUBLIC_DATA")
    if not folder:
        pytest.skip("COSTVAR_PUBLIC_DATA is not set")
    return Path(folder).resolve() / name
