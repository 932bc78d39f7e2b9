"""Recovery, false confirmations and time of the panel search, on synthetic panels.

python -m benchmarks.panels [problems] [varied] [others] [small] [nulls] [build]
    [--method scan|gamet] [--share S] [--seed N]
"""

import argparse
import json
import os
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks.measure import measure
from benchmarks.simulators.other_panels import KINDS, NULL_KINDS, draw
from benchmarks.simulators.panels import PROBLEMS, Problem, Truth, as_input, generate
from costvar.panels.associations import associations
from costvar.panels.panel import Panel

NULL = Problem("none", 400, 75, 0)
SMALL = Problem("additive", 50, 20, 1, periods=12, outcomes=6, effect=3, shifting_outcomes=1)
NULLS = {
    "noise and shifting outcomes": NULL,
    "regression to the mean": replace(NULL, tracking_features=6, carry_over=0.6),
    "20 groups that share features and trends": replace(NULL, groups=20, group_share=0.9),
    "50 entities, regression to the mean": replace(SMALL, rule="none", tracking_features=3),
    "50 entities in 10 groups": replace(SMALL, rule="none", groups=10, group_share=0.9),
}


def varied(seed: int) -> Problem:
    """A problem with every setting drawn at random, however little signal that leaves."""
    rng = np.random.default_rng([seed, 1])
    rule = PROBLEMS[rng.integers(len(PROBLEMS))].rule
    true_features = int(rng.integers(2, 9))
    return Problem(
        rule,
        entities=int(rng.integers(200, 801)),
        features=int(rng.integers(50, 101)),
        true_features=true_features - true_features % 2 * (rule == "xor"),
        label_noise=rng.choice([0, 0.05, 0.1]),
        effect=rng.uniform(1.5, 4),
        proportional=rng.random() < 0.25,
        lasting_share=rng.choice([0, 0.5, 0.8, 1]),
        binary_share=rng.choice([0, 0.3]),
        skewed_share=rng.choice([0, 0.3]),
        off_median=rng.random() < 0.5,
        carry_over=rng.choice([0, 0.5]),
        missing_share=rng.choice([0, 0.05]),
        tracking_features=int(rng.choice([0, 3])),
    )


def simulated(problem: Problem | str, seed: int) -> tuple[Panel, Truth | None]:
    """A panel of one of our problems or, given a name, of a kind in `other_panels`."""
    if isinstance(problem, Problem):
        panel, truth = generate(problem, seed)
        return panel, None if problem.rule == "none" else truth
    panel, planted = draw(problem, seed)
    if not planted:
        return panel, None
    lag = planted.onset - 1 - planted.dividing
    return panel, Truth(planted.features, planted.outcome, planted.dividing, lag)


def trial(problem: Problem | str, seed: int, method: str) -> dict[str, float]:
    panel, truth = simulated(problem, seed)
    started = time.process_time()
    found = associations(panel, method, max_lag=3, seed=2025)
    result = {"cpu_seconds": time.process_time() - started}
    result["any_confirmed"] = any(each.confirmed for each in found)
    if not truth or not found or found[0].finding.outcome != truth.outcome:
        return result
    first = found[0].finding
    onset = first.before == truth.dividing + truth.lag
    features = set(first.features) == truth.features
    period = first.dividing == truth.dividing or found[0].is_onset_only
    return result | {
        "outcome": True,
        "features": features,
        "exact": onset and features and period,
        "confirmed": found[0].confirmed,
    }


def report(name: str, problems: Sequence[Problem | str], seed: int, method: str) -> None:
    rows = [trial(each, seed + n, method) for n, each in enumerate(problems)]
    trials = pd.DataFrame(rows, dtype=float).fillna(0)
    means = ", ".join(f"{column} {mean:.3f}" for column, mean in trials.mean().items())
    slowest = f"slowest {trials.cpu_seconds.max():.1f}"
    print(f"{method}, {name} ({len(problems)} panels): {means}, {slowest}", flush=True)


def build(seed: int) -> None:
    """120 panels through `dbt build`, with no other input."""
    with tempfile.TemporaryDirectory() as name:
        folder, rows = Path(name), 0
        (folder / "input" / "panel").mkdir(parents=True)
        for number, problem in enumerate(PROBLEMS * 8):
            years = [str(2010 + year) for year in range(problem.periods)]
            cells = as_input(generate(problem, seed + number)[0], f"panel {number:03}", years)
            cells.to_parquet(folder / "input" / "panel" / f"{number:03}.parquet")
            rows += len(cells)
        settings = json.dumps({"input_dir": f"{name}/input", "output_dir": f"{name}/output"})
        paths = {
            "COSTVAR_DATABASE": f"{name}/costvar.duckdb",
            "DBT_TARGET_PATH": f"{name}/target",
            "DBT_LOG_PATH": f"{name}/logs",
        }
        command = [str(Path(sys.executable).with_name("dbt")), "build", "--vars", settings]
        usage = measure(command, Path(__file__).parents[1], os.environ | paths)
    print(
        f"dbt build, 120 panels in {rows:,} rows: {usage.cpu_seconds:.0f} CPU-s, "
        f"{usage.wall_seconds:.0f} s, {usage.peak_gb:.1f} GB"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", default=["problems", "varied", "others", "small", "nulls"]
    )
    parser.add_argument("--method", choices=["scan", "gamet"], default="scan")
    parser.add_argument("--share", type=float, default=1, help="of each set's panels to run")
    parser.add_argument("--seed", type=int, default=90_000)
    arguments = parser.parse_args()
    seed = arguments.seed
    sets: dict[str, dict[str, Sequence[Problem | str]]] = {
        "problems": {"the 15 problems": PROBLEMS * 20},
        "varied": {"random settings": [varied(seed + n) for n in range(200)]},
        "others": {"the other kinds": KINDS * 20},
        "small": {f"50 entities, {n} true": [replace(SMALL, true_features=n)] * 20 for n in (1, 2)},
        "nulls": {name: [problem] * 100 for name, problem in NULLS.items()}
        | {f"other kinds, {kind}": [kind] * 100 for kind in NULL_KINDS},
    }
    for part in arguments.parts:
        if part == "build":
            build(seed)
            continue
        for name, problems in sets[part].items():
            report(name, problems[: round(len(problems) * arguments.share)], seed, arguments.method)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
