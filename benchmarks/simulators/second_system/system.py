"""Write a system's input tables, and what is true of them."""

import json
from pathlib import Path

import numpy as np

from . import care, catalogue, initiatives, patients, records, savings, truth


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
    items = catalogue.stock(s, rng, differs)
    truth.break_even(items, s)
    book = records.code_book(items, rng)
    course, lines = care.treat(items, s, seed)
    tables = records.extract(s, course, lines, book, rng)
    if not itemised:
        totals = tables["costs"].groupby("encounter_id")[["direct_cost", "variable_cost"]].sum()
        tables["costs"] = totals.round(2).reset_index()

    hidden = ["item_group"] * (not item_groups) + ["ordered_by"] * (not ordered_by)
    shown = {name: table.drop(columns=hidden, errors="ignore") for name, table in tables.items()}
    write(folder, shown, truth={"simulated": True, "practices": truth.practices(items, s, book)})


def write_initiatives(folder: Path, stays: int = 45_000, seed: int = 0) -> None:
    """Write 36 months of stays, and initiatives.json: what was tried in the last 12, and saved."""
    rng = np.random.default_rng([seed, 3])
    s, items, tried = initiatives.stage(stays, rng)
    book = records.code_book(items, rng)
    course, lines = care.treat(items, s, seed)
    for initiative in tried:
        initiatives.record(initiative, items, lines, book)
    tables = records.extract(s, course, lines, book, rng)
    saved = savings.entries(tried, items, s, book)
    write(folder, tables, truth={"simulated": True}, initiatives=saved)


def write(folder: Path, tables: records.Tables, **documents: object) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, table in tables.items():
        table.to_parquet(folder / f"{name}.parquet", index=False)
    for name, document in documents.items():
        (folder / f"{name}.json").write_text(json.dumps(document, indent=1) + "\n")
