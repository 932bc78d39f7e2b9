"""Write a system's input tables and truth.json."""

import json
from pathlib import Path

import numpy as np

from . import care, catalogue, patients, records, truth


def write_system(
    folder: Path,
    stays: int = 45_000,
    seed: int = 0,
    *,
    differs: bool = True,
    item_groups: bool = True,
    ordered_by: bool = True,
    itemised: bool = True,
) -> None:
    """Write 36 months of stays. The last three switches hide detail and change no stay.

    Without `differs` nobody has a habit or a purchase price of their own. Case mix, wages and
    pace still differ, since those are traps.
    """
    rng = np.random.default_rng(seed)
    s = patients.admit(stays, rng)
    s.facility_ids = np.array([f"H{number + 1}" for number in range(5)])
    s.provider_ids = np.array([f"P{number:03}" for number in rng.permutation(patients.PROVIDERS)])
    items = catalogue.stock(s, rng, differs)
    truth.break_even(items, s)
    book = records.code_book(items, rng)
    course, lines = care.treat(items, s, seed)
    encounters = records.encounters(s, course, rng)
    tables = {"encounters": encounters} | records.chart(s, course, encounters, rng)
    tables |= records.ledger(s, encounters, lines, book, rng)
    if not itemised:
        totals = tables["costs"].groupby("encounter_id")[["direct_cost", "variable_cost"]].sum()
        tables["costs"] = totals.round(2).reset_index()

    hidden = ["item_group"] * (not item_groups) + ["ordered_by"] * (not ordered_by)
    folder.mkdir(parents=True, exist_ok=True)
    for name, table in tables.items():
        shown = table.drop(columns=hidden, errors="ignore")
        shown.to_parquet(folder / f"{name}.parquet", index=False)
    known = {"simulated": True, "practices": truth.practices(items, s, book)}
    (folder / "truth.json").write_text(json.dumps(known, indent=1) + "\n")
