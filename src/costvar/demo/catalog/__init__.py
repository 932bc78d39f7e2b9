"""What the simulated hospital treats and orders. All volumes, prices and effects are invented."""

import tomllib
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

FOLDER = Path(__file__).parent
PREFIXES = {
    "medication": "MED",
    "procedure": "PRC",
    "order_set": "SET",
    "diagnosis": "DX",
    "measurement": "LAB",
    "supply": "SUP",
}


def read(name: str) -> pd.DataFrame:
    """One of the tables beside this file."""
    text = {"ms_drgs": str, "apr_drg": str}
    path = FOLDER / f"{name}.txt"
    return pd.read_csv(path, sep="|", comment="#", dtype=text, keep_default_na=False)


@cache
def conditions() -> pd.DataFrame:
    """One row per reason for admission."""
    table = read("conditions")
    table["ms_first"] = table.ms_drgs.str[:3].astype(int)
    table["ms_splits"] = table.ms_drgs.str[-3:].astype(int) - table.ms_first + 1
    table["is_surgical"] = table.theatre > 0
    return table


@cache
def scope(text: str) -> np.ndarray:
    """Which conditions a list of conditions, services and kinds, or "surgery" or "all", covers."""
    table = conditions()
    surgery = np.where(table.is_surgical, "surgery", "")
    names = table[["name", "service", "kind"]].assign(surgery=surgery, everyone="all").to_numpy()
    covered = [(names == word).any(axis=1) for word in text.split(",")]
    if not all(each.any() for each in covered):
        raise ValueError(f"Part of the scope {text!r} names no condition.")
    return np.any(covered, axis=0)


@cache
def harmless(domain: str) -> pd.DataFrame:
    """The domain's codes that nothing is planted on, commonest first."""
    parts = tomllib.loads((FOLDER / "names.toml").read_text())[domain]
    order = {"medication": (2, 1, 0), "procedure": (1, 2, 0), "order_set": (2, 1, 0)}
    positions = order.get(domain, range(len(parts)))
    names = ["".join(words[at] for at in positions) for words in product(*parts)]
    codes = [f"{PREFIXES[domain]}{number:04}" for number in range(len(names))]
    table = pd.DataFrame({"code": codes, "description": names})
    return table[~table.description.isin(read("items").description)].reset_index(drop=True)


def unpriced(domain: str) -> pd.DataFrame:
    """The harmless codes that are left when background.txt has priced the commonest."""
    background = read("background")
    return harmless(domain).iloc[background["items"][background.domain == domain].sum() :]
