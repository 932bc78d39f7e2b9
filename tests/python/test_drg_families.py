"""The seed of DRG families, against the titles that CMS publishes."""

import os
import re
from pathlib import Path

import pandas as pd
import pytest

SEED = pd.read_csv(Path(__file__).parents[2] / "seeds" / "drg_families.csv", dtype=str)


def test_a_family_is_named_by_its_lowest_code():
    assert SEED.drg_code.is_unique
    named = SEED[SEED.drg_code != "275"]
    assert (named.groupby("drg_family").drg_code.transform("min") == named.drg_family).all()


@pytest.mark.parametrize(
    "codes", ["210 211", "361 362", "403 404", "523 524 525", "731 732 733", "276 275 277"]
)
def test_families_new_in_fy2027_and_the_defibrillators(codes):
    assert set(SEED.drg_code[SEED.drg_family == codes[:3]]) == set(codes.split())


@pytest.mark.skipif("COSTVAR_PUBLIC_DATA" not in os.environ, reason="COSTVAR_PUBLIC_DATA is unset")
def test_families_are_the_drgs_whose_titles_differ_only_by_complication():
    source = Path(os.environ["COSTVAR_PUBLIC_DATA"]) / "ms_drg" / "table5_fy2026.txt"
    table = pd.read_csv(source, sep="\t", encoding="cp1252", skiprows=1, dtype=str)
    titles = table.set_index(table.columns[0])["MS-DRG Title"].dropna()
    split = re.compile(r" WITH(OUT)? (CC/MCC|MCC|CC)\b.*")
    stems = titles[titles.map(split.search).notna()].str.replace(split, "", regex=True)
    families = SEED.set_index("drg_code").drg_family.filter(titles.index)
    # 275 is a defibrillator "with cardiac catheterization and MCC". Without the MCC, it is 277.
    families = families.drop("275")

    assert set(families.index) == set(stems.index)
    shortest = stems.groupby(families).transform("min")
    assert all(map(str.startswith, stems, shortest))
    assert families.groupby(stems).nunique().max() == 1
