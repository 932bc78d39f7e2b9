"""Scores `opportunities` and `headline` against the truth of simulated 33,000-stay hospitals.

    python benchmarks/opportunities.py FOLDER --seeds 101 120
    python benchmarks/opportunities.py FOLDER --seeds 121 123 --without drivers

Hospitals and warehouses stay in FOLDER, so a second run rebuilds only the opportunity models.
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
import pandas as pd

from costvar.demo import write_hospital

ROOT = Path(__file__).parents[1]
KEY = ["drg_family", "domain", "exposure_code"]


def build(folder: Path, seed: int, without: list[str]) -> None:
    is_new = not (folder / "built").exists()
    if is_new:
        switches = dict.fromkeys(without, False)
        write_hospital(folder / "input", stays=33_000, seed=seed, density=20, **switches)
    paths = {
        "COSTVAR_DATABASE": str(folder / "costvar.duckdb"),
        "DBT_TARGET_PATH": str(folder / "target"),
        "DBT_LOG_PATH": str(folder / "logs"),
    }
    wanted = "+headline" if is_new else "int_stay_outcomes+,+headline finding_reasons"
    command = [str(Path(sys.executable).with_name("dbt")), "--quiet", "build", "--select", wanted]
    settings = json.dumps({"input_dir": str(folder / "input")})
    options = ["--exclude-resource-type", "test", "--vars", settings]
    subprocess.run([*command, *options], cwd=ROOT, env=os.environ | paths, check=True)
    (folder / "built").touch()


def true_saving(driver: dict[str, Any]) -> float:
    """What the latest year would have saved had costly users matched their peers' true average."""
    providers = pd.DataFrame(driver["providers"])
    stays = providers["latest_year_stays"]
    gap = providers["rate"] - np.average(providers["rate"], weights=stays)
    costly_gap = (gap * np.sign(driver["excess_cost"])).clip(lower=0)
    saving = (costly_gap * stays * providers["excess_cost"].abs()).sum()
    return 0.0 if driver["cheaper_is_worse"] else float(saving)


def read(folder: Path) -> tuple[pd.DataFrame, pd.DataFrame, pd.Series]:
    """The practices by rank, the planted drivers and the headline."""
    with duckdb.connect(folder / "costvar.duckdb", read_only=True) as warehouse:
        practices = warehouse.sql("from marts.opportunities where kind = 'practice'").df()
        headline = warehouse.sql("from marts.headline").df().iloc[0]
    exposures = json.loads((folder / "input" / "truth.json").read_text())["exposures"]
    drivers = [
        (
            e["drg_family"][headline.drg_system],
            e["domain"],
            e["code"],
            e["excess_cost"],
            true_saving(e),
        )
        for e in exposures
        if e["role"] == "driver"
    ]
    truth = pd.DataFrame(drivers, columns=[*KEY, "true_excess", "true_saving"])
    return practices.sort_values("rank"), truth.astype({"true_excess": float}), headline


def score(practices: pd.DataFrame, truth: pd.DataFrame, headline: pd.Series) -> dict[str, float]:
    """Only a driver's own code counts: a code that travels with it is a false row."""
    rows = practices.merge(truth, how="left", on=KEY)
    is_driver = rows["true_excess"].notna()
    found = rows[is_driver]
    held = found["true_excess"].between(found["excess_cost_low"], found["excess_cost_high"])
    total = truth["true_saving"].sum()
    return {
        "drivers": len(truth),
        "found": len(found),
        "false": (~is_driver).sum(),
        "true_in_top_20": is_driver.head(20).sum(),
        "median_error": (found["excess_cost_per_stay"] / found["true_excess"] - 1).abs().median(),
        "intervals_hold": held.mean(),
        "true_total": total,
        "headline": headline.money_at_stake,
        "headline_low": headline.money_low,
        "headline_high": headline.money_high,
        "headline_holds": float(headline.money_low <= total <= headline.money_high),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, nargs=2, default=[101, 120], metavar=("FIRST", "LAST"))
    parser.add_argument(
        "--without", nargs="*", default=[], choices=["drivers", "subspecialists", "pace"]
    )
    options = parser.parse_args()

    scores = {}
    for seed in range(options.seeds[0], options.seeds[1] + 1):
        folder = options.folder.resolve() / "_".join([str(seed), *options.without])
        build(folder, seed, options.without)
        scores[seed] = score(*read(folder))
    table = pd.DataFrame(scores).T
    print(pd.concat([table, table.agg(["min", "mean", "max"])]).round(2).to_string())


if __name__ == "__main__":
    main()
