"""Builds an input as far as one model, and reads the marts."""

import json
import os
import subprocess
import sys
from pathlib import Path

import duckdb
import pandas as pd

ROOT = Path(__file__).parents[1]
BIN = Path(sys.executable).parent


def scratch_paths(work: Path) -> dict[str, str]:
    """Keeps all that dbt writes out of the checkout."""
    return {
        "COSTVAR_DATABASE": str(work / "costvar.duckdb"),
        "DBT_TARGET_PATH": str(work / "target"),
        "DBT_LOG_PATH": str(work / "logs"),
    }


def build(folder: Path, input_dir: Path, select: str = "+headline", **settings: object) -> None:
    command = [str(BIN / "dbt"), "--quiet", "build", "--select", select]
    variables = json.dumps(
        {"input_dir": str(input_dir), "output_dir": str(folder / "output"), **settings}
    )
    options = ["--exclude-resource-type", "test", "--vars", variables]
    folder.mkdir(parents=True, exist_ok=True)
    env = os.environ | scratch_paths(folder)
    subprocess.run([*command, *options], cwd=ROOT, env=env, check=True)


def read(folder: Path, query: str) -> pd.DataFrame:
    with duckdb.connect(folder / "costvar.duckdb", read_only=True) as warehouse:
        return warehouse.sql(query).df()
