"""One simulated system as Tuva claims and as OMOP tables: is every stay scored, at its own cost?

python -m benchmarks.standards [--stays N]
"""

import argparse
import sys
import tempfile
from pathlib import Path

import duckdb

from benchmarks.simulators.standards import stay_costs, write_standard
from benchmarks.speed import Bench
from costvar.demo import write_hospital


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stays", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=101)
    options = parser.parse_args()
    print(f"{'':52}{'CPU s':>8} {'wall s':>8} {'peak GB':>8}")
    is_right = True
    with tempfile.TemporaryDirectory() as scratch:
        bench, hospital = Bench(Path(scratch), options.seed), Path(scratch, "hospital")
        write_hospital(hospital, options.stays, options.seed)
        truth = stay_costs(hospital)
        for connector, order in {"tuva": "encounter_id", "omop": "encounter_id::int"}.items():
            folder = Path(scratch, f"{connector}_input")
            write_standard(connector, hospital, folder)
            bench.dbt(f"dbt build, {connector}", connector, connector=connector, input_dir=folder)
            tables = Path(scratch, connector, "output/latest/tables")
            fates = f"select reason, stays, direct_cost from '{tables}/reconciliation.parquet'"
            for reason, stays, money in duckdb.connect().sql(fates).fetchall():
                print(f"  {reason}: {stays:,} stays, {money:,.2f}")
            stays = f"select distinct encounter_id, direct_cost from '{tables}/stay_costs.parquet'"
            costs = (
                duckdb.connect()
                .sql(f"select direct_cost from ({stays}) order by {order}")
                .fetchall()
            )
            is_same = [cost for (cost,) in costs] == truth
            print(f"  Each of the {len(truth):,} stays at its true cost, {sum(truth):,}: {is_same}")
            is_right &= is_same
    sys.exit(not is_right)


if __name__ == "__main__":
    main()
