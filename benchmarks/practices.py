"""How much of the avoidable money is found, and how much of what is claimed is false.

python -m benchmarks.practices FOLDER demo --seeds 101 120
python -m benchmarks.practices FOLDER second --without differs
python -m benchmarks.practices FOLDER second --seeds 101 101 --stability
"""

import argparse
import json
import shutil
from pathlib import Path

import pandas as pd

from benchmarks.builds import build, read
from benchmarks.scoring import score
from benchmarks.simulators.planted_admissions import write_admissions
from benchmarks.simulators.second_system import write_system
from costvar.demo import write_hospital

CLAIMED = """
    select
        practice_id, practices.lever, practices.money_at_stake as money,
        list(parts.exposure_code) as codes
    from marts.practices inner join marts.opportunities as parts using (practice_id)
    group by practice_id, practices.lever, practices.money_at_stake, practices.rank
    order by practices.rank
"""


def write(simulator: str, folder: Path, seed: int, without: list[str]) -> None:
    switches = dict.fromkeys(without, False)
    if simulator == "demo":
        write_hospital(folder, 45_000, seed, density=40, drivers=False, **switches)
    elif simulator == "second":
        write_system(folder, 45_000, seed, **switches)
    else:
        write_admissions(folder, seed)


def measure(folder: Path, stability: bool) -> dict[str, float]:
    build(folder, folder / "input")
    claimed, headline = read(folder, CLAIMED), read(folder, "from marts.headline").iloc[0]
    truth = json.loads((folder / "input/truth.json").read_text())["practices"]
    scores = score(claimed, truth)
    scores["share_of_cost"] = headline.money_at_stake / headline.total_cost
    scores["margin"] = (headline.money_high - headline.money_at_stake) / max(
        headline.money_at_stake, 1
    )
    scores["interval_holds"] = float(
        headline.money_low <= scores["true_of_listed"] <= headline.money_high
    )
    if stability:
        end = headline.last_month - pd.Timedelta(days=1)
        build(folder, folder / "input", period_end=str(end.date()))
        earlier = read(folder, CLAIMED)["practice_id"].head(25)
        scores["top_20_kept"] = claimed["practice_id"].head(20).isin(earlier).sum()
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("simulator", choices=["demo", "second", "admissions"])
    parser.add_argument("--seeds", type=int, nargs=2, default=[101, 120], metavar=("FIRST", "LAST"))
    parser.add_argument("--without", nargs="*", default=[], help="the simulator's switches")
    parser.add_argument(
        "--stability", action="store_true", help="build again without the latest month"
    )
    parser.add_argument("--keep", action="store_true", help="keep each input and warehouse")
    options = parser.parse_args()

    scores = {}
    for seed in range(options.seeds[0], options.seeds[1] + 1):
        folder = options.folder.resolve() / "_".join(
            [options.simulator, str(seed), *options.without]
        )
        write(options.simulator, folder / "input", seed, options.without)
        scores[seed] = measure(folder, options.stability)
        print(
            seed, {name: round(float(value), 4) for name, value in scores[seed].items()}, flush=True
        )
        if not options.keep:
            shutil.rmtree(folder)
    print(pd.DataFrame(scores).T.agg(["min", "mean", "max"]).T.round(4).to_string())


if __name__ == "__main__":
    main()
