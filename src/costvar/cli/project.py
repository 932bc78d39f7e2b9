"""The dbt project that the command line runs."""

import csv
import shutil
from collections import defaultdict
from pathlib import Path
from typing import Any

import yaml

import costvar
from costvar.inputs.contract import Table, tables_of


def project_dir() -> Path:
    """Inside the installed package, or around the source in a checkout."""
    package = Path(costvar.__file__).parent
    return package / "project" if (package / "project").is_dir() else package.parents[1]


def connectors() -> list[str]:
    """The values of the var connector."""
    models = project_dir().glob("models/connectors/*/connector_*.sql")
    return sorted(model.stem.removeprefix("connector_") for model in models)


def input_project(folder: Path, connector: str) -> Path:
    """A copy with only the models that read and check the input. It parses in half the time."""
    unused = set(connectors()) - {connector, "demo"}
    left_out = {*unused, "exposures.yml", "marts", "intermediate", "results"}
    shutil.rmtree(folder, ignore_errors=True)
    for part in ("models", "models/intermediate/stays", "python_models/load", "macros", "seeds"):
        for path in (project_dir() / part).rglob("*"):
            if path.is_file() and left_out.isdisjoint(path.relative_to(project_dir() / part).parts):
                copy = folder / path.relative_to(project_dir())
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, copy)
    shutil.copyfile(project_dir() / "dbt_project.yml", folder / "dbt_project.yml")
    return folder


def default_settings() -> dict[str, Any]:
    """Every var, with its default."""
    return yaml.safe_load((project_dir() / "dbt_project.yml").read_bytes())["vars"]


def input_terms() -> dict[str, list[str]]:
    """The patterns of the words that costvar knows, for each kind."""
    terms = defaultdict(list)
    with (project_dir() / "seeds/input_terms.csv").open(encoding="utf-8", newline="") as seed:
        for term in csv.DictReader(seed):
            terms[term["kind"]].append(term["pattern"])
    return terms


def input_tables() -> dict[str, Table]:
    """The input contract."""
    sources = yaml.safe_load((project_dir() / "models/connectors/_sources.yml").read_bytes())
    return tables_of(sources["sources"][0]["tables"])
