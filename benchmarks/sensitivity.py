"""How the result moves when each of the model's constants is halved, doubled or switched off.

python -m benchmarks.practices FOLDER second --seeds 101 101 --keep
python -m benchmarks.sensitivity FOLDER/second_101 [NAME=VALUE ...]
"""

import json
import sys
from pathlib import Path
from unittest import mock

import duckdb
import pandas as pd

from benchmarks.scoring import score
from costvar import engine
from costvar.opportunities import constants, findings

TABLES = {
    "stays": "int_sampled_stays",
    "had": "int_sampled_items",
    "categories": "int_sampled_category_costs",
    "gaps": "int_missing_feeds",
    "items": "int_items where code_id = item_id",
    "roles": "int_family_exposures where untested_reason is null or role = 'principal_procedure'",
    "codes": "int_items",
}
CHOSEN = 0.35  # The one constant that SQL applies, in int_stay_outcomes.


def measure(
    tables: dict[str, pd.DataFrame], truth: list[dict], name: str, value: float
) -> dict[str, float]:
    tables = dict(tables)
    codes = tables.pop("codes")
    if name == "CHOSEN":
        tables["stays"] = tables["stays"].assign(
            is_chosen_by_outcome=tables["stays"]["provider_gap"] > value
        )
    with mock.patch.object(constants, name, value, create=True):
        rows = findings.find(**tables).dropna(subset="practice_item_id")
    claimed = rows.groupby(["practice_item_id", rows["lever"] == "price"]).agg(
        lever=("lever", "first"),
        money=("money", "sum"),
        codes=("item_id", lambda items: codes["code"][codes["item_id"].isin(items)].tolist()),
    )
    return score(claimed.reset_index(drop=True), truth)


def main(folder: str, *settings: str) -> None:
    with duckdb.connect(Path(folder, "costvar.duckdb"), read_only=True) as warehouse:
        tables = {
            name: engine.collect(warehouse.sql(f"from costvar_work.{query}"))
            for name, query in TABLES.items()
        }
    truth = json.loads(Path(folder, "input/truth.json").read_text())["practices"]
    usual = {name: value for name, value in vars(constants).items() if name.isupper()} | {
        "CHOSEN": CHOSEN
    }
    trials = [(name, float(value)) for name, value in (each.split("=") for each in settings)]
    trials = trials or [(name, value * by) for name, value in usual.items() for by in (0.5, 2)]
    headline = None
    for name, value in [("CHOSEN", CHOSEN), *trials]:
        result = measure(tables, truth, name, value)
        headline = headline or result["claimed"]
        print(
            f"{name}={value:g}: headline {result['claimed'] / max(headline, 1) - 1:+.1%}, "
            f"found {result.get('found', 0):.1%}, false {result['false']:.1%}",
            flush=True,
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
