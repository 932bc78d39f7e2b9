"""Wall time and the driver's peak memory on Spark, with executors in processes of their own.

python -m benchmarks.spark FOLDER 6000 60000
"""

import json
import os
import sys
from pathlib import Path

import pyarrow.parquet as pq

from benchmarks.builds import BIN, ROOT, scratch_paths
from benchmarks.measure import measure
from costvar.demo import write_hospital

EVENT_TABLES = ["medications", "procedures", "order_sets", "diagnoses", "measurements"]
# A small heap, because Java takes what it is given whether or not it needs it.
CLUSTER = {"COSTVAR_SPARK_MASTER": "local-cluster[2,1,2048]", "COSTVAR_MEMORY": "1G"}


def main(folder: str, *sizes: str) -> None:
    for stays in sizes:
        work = Path(folder, stays).absolute()
        write_hospital(work / "input", int(stays), 102)
        files = (work / "input" / f"{table}.parquet" for table in EVENT_TABLES)
        events = sum(pq.read_metadata(path).num_rows for path in files)
        settings = json.dumps(
            {"input_dir": str(work / "input"), "output_dir": str(work / "output")}
        )
        command = [str(BIN / "dbt"), "build", "--target", "spark", "--vars", settings]
        # The driver is dbt and the Java process that it starts. Executors are that one's children.
        usage = measure(command, ROOT, os.environ | CLUSTER | scratch_paths(work), whole_tree=False)
        figures = f"{usage.wall_seconds:.0f} s, driver {usage.peak_gb:.2f} GB"
        print(f"{int(stays):,} stays, {events:,} events: {figures}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
