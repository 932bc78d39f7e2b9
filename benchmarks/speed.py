"""`make bench`: each interface's speed beside the paper's recipe, on simulated hospitals.

Name cases to run only those: make bench ARGS='fisher demo --seed 7'
"""

import argparse
import json
import os
import sys
import tempfile
import time
from functools import cached_property
from pathlib import Path

import duckdb
import numpy as np
from scipy.stats import fisher_exact

from benchmarks import report, savings
from benchmarks.builds import BIN, ROOT, build, scratch_paths
from benchmarks.measure import Usage, measure
from benchmarks.simulators.second_system import write_initiatives
from benchmarks.simulators.sparcs import write_sparcs
from costvar import fisher
from costvar.demo import write_hospital

STAYS, EVENTS_A_STAY = 33_000, 362
ITEMISED_STAYS, FEW_STAYS = 44_000, 600
CASES = [
    *("baseline", "demo", "small", "itemised", "fisher", "verdicts", "report", "cli", "csv"),
    *("tenfold", "tenfold_itemised", "new_york"),
]


class Bench:
    """Each case is a method. Those that need the 33,000-stay hospital share one build of it."""

    def __init__(self, scratch: Path, seed: int) -> None:
        self.scratch, self.seed = scratch, seed
        self.recipe_seconds: float | None = None

    def run(
        self, label: str | None, folder: str, *command: str | Path, must_fail: bool = False
    ) -> Usage:
        work = self.scratch / folder
        work.mkdir(exist_ok=True)
        cwd = ROOT if command[0] != BIN / "costvar" else work  # The command writes where it runs.
        usage = measure(command, cwd, os.environ | scratch_paths(work), must_fail=must_fail)
        if label:
            figures = f"{usage.cpu_seconds:8.1f} {usage.wall_seconds:8.1f} {usage.peak_gb:8.2f}"
            if self.recipe_seconds:
                figures += f"{self.recipe_seconds / usage.cpu_seconds:13.1f}"
            print(f"{label:52}{figures}", flush=True)
        return usage

    def dbt(self, label: str | None, folder: str, *arguments: str, **settings: object) -> Usage:
        settings["output_dir"] = self.scratch / folder / "output"
        variables = json.dumps(settings, default=str)
        return self.run(label, folder, BIN / "dbt", "build", *arguments, "--vars", variables)

    def export(self, folder: str, query: str, name: str) -> Path:
        with duckdb.connect(self.scratch / folder / "costvar.duckdb", read_only=True) as warehouse:
            warehouse.sql(query).write_parquet(str(self.scratch / name))
        return self.scratch / name

    @cached_property
    def hospital(self) -> Path:
        write_hospital(self.scratch / "input", STAYS, self.seed, density=EVENTS_A_STAY)
        return self.scratch / "input"

    @cached_property
    def build(self) -> Usage:
        return self.dbt(
            "dbt build, 33,000 stays, 12 million events", "build", input_dir=self.hospital
        )

    @cached_property
    def tables(self) -> Path:
        """Only the distinct 2x2 tables, as a competent script would test them."""
        assert self.build
        query = f"select {', '.join(fisher.CELLS)} from costvar_work.int_distinct_tables"
        return self.export("build", query, "tables.parquet")

    def demo(self) -> None:
        self.dbt("dbt build, demo", "demo")

    def baseline(self) -> None:
        settings = {"input_dir": self.hospital, "method": "paper", "min_drg_stays": 50}
        selection = "--select", "+int_paper_slots", "--exclude-resource-type", "test"
        self.dbt(None, "paper", *selection, **settings)
        features = self.export("paper", "from costvar_work.int_paper_slots", "features.parquet")
        script = [sys.executable, "-m", "benchmarks.paper_recipe"]
        recipe = self.run("The paper's fitting and tests", "paper", *script, features, self.tables)
        self.recipe_seconds = recipe.cpu_seconds
        times = recipe.cpu_seconds / self.build.cpu_seconds
        print(f"  {recipe.output.splitlines()[-1]}; the whole build is {times:.1f} times faster")

    def small(self) -> None:
        folder = self.scratch / "small_input"
        write_hospital(folder, FEW_STAYS, self.seed, density=EVENTS_A_STAY)
        self.dbt("dbt build, 600 stays", "small", input_dir=folder)
        for name in ("check", "build"):
            work = f"small_{name}"
            given = {"input_dir": str(folder), "output_dir": str(self.scratch / work / "output")}
            command = BIN / "costvar", name, "--vars"
            self.run(f"costvar {name}, 600 stays", work, *command, json.dumps(given))
        wrong = json.dumps(given | {"coverage": 80})
        for tool in ("dbt", "costvar"):
            label, command = f"{tool} build, a wrong setting", (BIN / tool, "build", "--vars")
            self.run(label, f"wrong_{tool}", *command, wrong, must_fail=True)

    def itemised(self, stays: int = ITEMISED_STAYS) -> None:
        folder = self.scratch / f"itemised_{stays}"
        write_initiatives(folder / "input", stays, self.seed)
        build(folder, folder / "input", "+int_items")
        label = f"dbt build, {stays:,} itemised stays, {len(savings.accept(folder))} initiatives"
        self.dbt(label, f"built_{stays}", input_dir=folder / "input")

    def tenfold_itemised(self) -> None:
        self.itemised(10 * ITEMISED_STAYS)

    def fisher(self) -> None:
        cells = duckdb.read_parquet(str(self.tables)).df().to_numpy()
        started = time.process_time()
        ours = np.exp(fisher.log_p_values(*cells.T))
        between = time.process_time()
        theirs = np.array([fisher_exact(table.reshape(2, 2)).pvalue for table in cells])
        speed = (time.process_time() - between) / (between - started)
        error = np.max(np.abs(ours - theirs) / np.maximum(theirs, 1e-300))
        print(f"  Fisher, {len(cells):,} tables: {speed:.0f}x SciPy, relative error {error:.0e}")

    def verdicts(self) -> None:
        assert self.build
        selection = ["--select", "verdict_source+"]
        self.dbt("Republish after verdicts", "build", *selection, input_dir=self.hospital)

    def report(self) -> None:
        assert self.build
        report.main(self.scratch / "build/output/latest/tables")

    def cli(self) -> None:
        given = ["--input-dir", str(self.hospital)]
        self.run("costvar check, 33,000 stays", "cli", BIN / "costvar", "check", *given)
        given += ["--output-dir", str(self.scratch / "cli/output")]
        self.run("costvar build, 33,000 stays", "cli", BIN / "costvar", "build", *given)

    def csv(self) -> None:
        folder = self.scratch / "csv_input"
        folder.mkdir()
        for table in self.hospital.glob("*.parquet"):
            duckdb.read_parquet(str(table)).write_csv(str(folder / f"{table.stem}.csv"))
        self.dbt("dbt build, 33,000 stays, from CSV", "csv", input_dir=folder)

    def tenfold(self) -> None:
        folder = self.scratch / "tenfold_input"
        write_hospital(folder, 10 * STAYS, self.seed, density=EVENTS_A_STAY)
        self.dbt("dbt build, 330,000 stays, 120 million events", "tenfold", input_dir=folder)

    def new_york(self) -> None:
        folder = self.scratch / "sparcs_input"
        write_sparcs(folder, 2_100_000, self.seed)
        label = "dbt build, 2.1 million SPARCS-shaped discharges"
        self.dbt(label, "new_york", input_dir=folder, connector="sparcs")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=CASES, help=", ".join(CASES))
    parser.add_argument("--seed", type=int, default=101)
    arguments = parser.parse_args()
    if unknown := set(arguments.cases) - set(CASES):
        parser.error(f"no such case: {', '.join(sorted(unknown))}")
    print(f"{'':52}{'CPU s':>8} {'wall s':>8} {'peak GB':>8} {'times faster':>12}")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), arguments.seed)
        for case in arguments.cases:
            getattr(bench, case)()


if __name__ == "__main__":
    main()
