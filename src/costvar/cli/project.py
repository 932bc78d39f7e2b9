"""The dbt project that the command line runs."""

import csv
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
