"""A simulated hospital, written as the input contract, with the truth beside it."""

import json
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from costvar.demo import billing, events, money, practices, truth
from costvar.demo.admissions import assign_teams, draw_stays
from costvar.demo.charges import draw_charges
from costvar.demo.course import Columns, of_condition
from costvar.demo.excess import excess_costs
from costvar.demo.hospital import DAYS, Hospital, draw_hospital

BLOCK = 10_000  # stays held in memory at once


def write_hospital(
    folder: Path,
    stays: int = 10_000,
    seed: int = 0,
    *,
    density: float = 80,
    drivers: bool = True,
    subspecialists: bool = True,
    pace: bool = True,
    habits: bool = True,
    initiatives: bool = False,
    item_groups: bool = True,
    ordered_by: bool = True,
    itemised: bool = True,
) -> None:
    """Write `<table>.parquet` files and truth.json, with about `density` events a stay.

    One seed gives the same stays and costs at any density, and whichever of `item_groups`,
    `ordered_by` and `itemised` are left out of the files.
    """
    if stays < 1:
        raise ValueError(f"A simulated hospital needs at least one stay, not {stays}.")
    switches = {
        "drivers": drivers,
        "subspecialists": subspecialists,
        "pace": pace,
        "habits": habits,
        "initiatives": initiatives,
    }
    detail = {"item_groups": item_groups, "ordered_by": ordered_by, "itemised": itemised}
    hidden = {"item_group": not item_groups, "ordered_by": not ordered_by}
    hospital = draw_hospital(np.random.default_rng(seed), stays, **switches)
    folder.mkdir(parents=True, exist_ok=True)
    exposures = stakes = None
    with ExitStack() as files:
        writers: dict[str, pq.ParquetWriter] = {}
        for first in range(0, stays, BLOCK):
            rng = np.random.default_rng([seed, 1, first])
            block = draw_block(rng, hospital, first, min(BLOCK, stays - first))
            exposures = add(exposures, truth.tally(hospital, block))
            stakes = add(stakes, money.tally(hospital, block))
            for name, full in input_tables(rng, hospital, block, density, itemised):
                table = full.select([each for each in full.column_names if not hidden.get(each)])
                if name not in writers:
                    path = folder / f"{name}.parquet"
                    writer = pq.ParquetWriter(path, table.schema, store_schema=False)
                    writers[name] = files.enter_context(writer)
                writers[name].write_table(table, row_group_size=122_880)
    settings = {"simulated": True, "stays": stays, "seed": seed, "density": density, **switches}
    answers = {
        **settings,
        **detail,
        "practices": practices.describe(hospital, exposures, stakes),
        **truth.describe(hospital, exposures),
    }
    (folder / "truth.json").write_text(json.dumps(answers, indent=1))


def write_demo(folder: Path) -> None:
    """The hospital of `connector: demo`. Its verdicts are catalog/verdicts.csv."""
    write_hospital(folder, initiatives=True)


def add(total: pd.DataFrame | None, sums: pd.DataFrame) -> pd.DataFrame:
    """A running total, which does not grow with the number of blocks."""
    return pd.concat([total, sums]).groupby(sums.index.names).sum()


def draw_block(rng: np.random.Generator, hospital: Hospital, first: int, count: int) -> Columns:
    """Stays over the whole three years, whose patients are in no other block."""
    stays = draw_stays(rng, hospital, count)
    _, patients = np.unique(stays["patient"], return_inverse=True)
    is_emergency = np.isin(of_condition(stays, "kind"), ["medical", "urgent"])
    stays |= {
        "encounter_id": np.char.mod("SIM%07d", first + 1 + np.arange(count)),
        "patient_id": np.char.mod("SIMP%07d", first + 1 + patients),
        "waited_days": is_emergency * rng.uniform(0.05, 0.3, count),
        "onset": rng.uniform(0.2, 0.7, count),  # how far into the stay a complication would come
        "is_latest": stays["admitted_day"] + stays["days"] >= DAYS - 365,
        **assign_teams(rng, hospital, stays),
    }
    return stays | events.draw_markers(rng, hospital, stays) | excess_costs(hospital, stays)


def input_tables(
    rng: np.random.Generator, hospital: Hospital, stays: Columns, density: float, itemised: bool
) -> Iterator[tuple[str, pa.Table]]:
    """Each table by name, one at a time."""
    yield "encounters", billing.encounters(rng, hospital, stays)
    yield "drgs", billing.drgs(hospital, stays)
    charges = draw_charges(rng, hospital, stays)
    lines = billing.cost_lines(hospital, stays, charges)
    if itemised:
        yield "costs", billing.itemised_costs(hospital, stays, lines)
    else:
        yield "costs", billing.total_costs(stays, lines)
    del lines  # the largest thing in memory
    yield from events.event_tables(rng, hospital, stays, charges, density)
