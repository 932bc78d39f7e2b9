"""How well the demo's large drivers are found and priced, with and without cost lines.

python -m benchmarks.opportunities FOLDER --seeds 101 105 --without itemised
"""

import argparse
import json
import shutil
from pathlib import Path

import pandas as pd

from benchmarks.builds import build, read
from costvar.demo import write_hospital

KEY = ["drg_family", "domain", "exposure_code"]


def score(folder: Path, is_itemised: bool) -> dict[str, float]:
    """Only a driver's own code counts: a code that travels with it is a false row."""
    truth = json.loads((folder / "input/truth.json").read_text())
    # Without cost lines, a supply leaves no trace.
    drivers = pd.DataFrame(
        [
            (each["drg_family"]["APR-DRG"], each["domain"], each["code"], each["excess_cost"])
            for each in truth["exposures"]
            if each["role"] == "driver" and (is_itemised or each["domain"] != "supply")
        ],
        columns=[*KEY, "true_excess"],
    ).astype({"true_excess": float})
    rows = read(folder, "from marts.opportunities where kind = 'practice' order by rank")
    # One everyday order set has a price and differs by provider in every hospital, as a trap.
    rows = rows[rows["exposure_code"].isin(drivers["exposure_code"]) | ~rows["cheaper_is_worse"]]
    rows = rows.merge(drivers, how="left", on=KEY)
    is_driver = rows["true_excess"].notna()
    found = rows[is_driver]
    held = found["true_excess"].between(found["excess_cost_low"], found["excess_cost_high"])
    return {
        "drivers": len(drivers),
        "found": len(found),
        "false": (~is_driver).sum(),
        "true_in_top_20": is_driver.head(20).sum(),
        "median_error": (found["excess_cost_per_stay"] / found["true_excess"] - 1).abs().median(),
        "intervals_hold": held.mean(),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, nargs=2, default=[101, 105], metavar=("FIRST", "LAST"))
    parser.add_argument("--without", nargs="*", default=[], help="the simulator's switches")
    parser.add_argument("--keep", action="store_true", help="keep each input and warehouse")
    options = parser.parse_args()

    scores = {}
    for seed in range(options.seeds[0], options.seeds[1] + 1):
        folder = options.folder.resolve() / "_".join(["drivers", str(seed), *options.without])
        switches = dict.fromkeys(["habits", *options.without], False)
        write_hospital(folder / "input", 33_000, seed, density=40, **switches)
        build(folder, folder / "input")
        scores[seed] = score(folder, "itemised" not in options.without)
        if not options.keep:
            shutil.rmtree(folder)
    print(pd.DataFrame(scores).T.round(2).to_string())


if __name__ == "__main__":
    main()
