"""A simulated hospital built from its Parquet files, and from PostgreSQL on the same machine.

    python -m benchmarks.database                       # time both, and compare their marts
    python -m benchmarks.database --read-only --times 10    # the memory that reading takes

The server's own CPU time and memory are not counted, but it shares the cores.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import duckdb

from benchmarks import postgres
from benchmarks.speed import EVENTS_A_STAY, STAYS, Bench
from costvar.demo import write_hospital

EVENT_TABLES = ("medications", "procedures", "order_sets", "diagnoses", "measurements")
# What says where the input came from. Only files can have the truth.json that marks a simulation.
OF_THE_SOURCE = {
    "run_settings": None,
    "data_quality": ("is_simulated", "detail"),
}


def differing_marts(one: Path, other: Path) -> list[str]:
    """The tables of one published run whose rows are not exactly those of the other's."""
    differing = []
    for path in sorted((one / "tables").glob("*.parquet")):
        if skipped := OF_THE_SOURCE.get(path.stem, ("is_simulated",)):
            columns = f"columns(lambda name: name not in {list(skipped)})"
            a, b = (f"select {columns} from '{run}/tables/{path.name}'" for run in (one, other))
            query = f"({a} except all {b}) union all ({b} except all {a}) limit 1"
            differing += [path.stem] * len(duckdb.connect().sql(query).fetchall())
    return differing


def multiply(server: postgres.Server, folder: Path, times: int) -> int:
    """Views in the schema `many` that repeat each event and cost line. Returns their events."""
    server.run("create schema many")
    events = 0
    for path in folder.glob("*.parquet"):
        copies = times if path.stem in (*EVENT_TABLES, "costs") else 1
        rows = f"select once.* from edw.{path.stem} as once, generate_series(1, {copies})"
        server.run(f"create view many.{path.stem} as {rows}")
        events += len(duckdb.read_parquet(str(path))) * times * (path.stem in EVENT_TABLES)
    return events


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stays", type=int, default=STAYS)
    parser.add_argument("--seed", type=int, default=101)
    parser.add_argument("--read-only", action="store_true", help="only copy the tables")
    parser.add_argument("--times", type=int, default=1, help="with --read-only, repeat each event")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, postgres.running() as server:
        bench, folder = Bench(Path(scratch), options.seed), Path(scratch, "input")
        write_hospital(folder, options.stays, options.seed, density=EVENTS_A_STAY)
        server.load(folder, "edw")
        events = multiply(server, folder, options.times if options.read_only else 1)
        os.environ.update(server.env())
        print(f"{f'{events:,} events':52}{'CPU s':>8} {'wall s':>8} {'peak GB':>8}")
        if options.read_only:
            selection = ["--select", "+input_columns"]
            label = "Reading from PostgreSQL"
            bench.dbt(label, "read", *selection, connector="database", input_schema="many")
            return
        files = bench.dbt("dbt build, from Parquet", "files", input_dir=folder)
        label = "dbt build, from PostgreSQL"
        remote = bench.dbt(label, "server", connector="database", input_schema="edw")
        runs = (Path(scratch, name, "output/latest") for name in ("files", "server"))
        differing = differing_marts(*runs)
        print(f"  {remote.wall_seconds / files.wall_seconds:.2f} times as long")
        print(f"  Marts that differ: {', '.join(differing) or 'none'}")
        sys.exit(bool(differing))


if __name__ == "__main__":
    main()
