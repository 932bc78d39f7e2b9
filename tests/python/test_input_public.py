"""The SPARCS and MIMIC connectors on the public files, against a recount with pandas."""

import shutil
from decimal import Decimal

import pandas as pd
import pytest

from building import public_data
from input_files import read_input, rows


@pytest.fixture(scope="module")
def sparcs(tmp_path_factory):
    """Three years' layouts in one folder, and one file again with an index, in reverse."""
    folder = tmp_path_factory.mktemp("sparcs")
    shutil.copytree(public_data("sparcs"), folder / "input", copy_function=shutil.copyfile)
    (folder / "input").chmod(0o700)
    again = pd.read_csv(folder / "input/2022_1000.csv.gz", dtype=str, keep_default_na=False)
    again[::-1].to_csv(folder / "input/again.csv")
    pd.DataFrame(
        {"Facility Id": ["9,456", "9456", "009456", "9456.0"], "APR DRG Code": 1, "Total Costs": 5}
    ).to_csv(folder / "input/spellings.csv", index=False)
    return read_input(folder, connector="sparcs", input_dir=folder / "input")


def test_sparcs_reconciles_to_the_cent_in_every_layout(sparcs):
    amounts = [
        Decimal(text.replace(",", ""))
        for path in (sparcs.folder / "input").iterdir()
        for text in pd.read_csv(path, dtype=str).filter(regex="(?i)total.costs").iloc[:, 0]
    ]
    query = "select sum(stays), sum(direct_cost)::text from int_stay_fates"
    [(stays, total)] = rows(sparcs, query)
    assert (stays, Decimal(total)) == (len(amounts), sum(amounts))


def test_identical_sparcs_rows_are_different_stays_with_ids_that_ignore_row_order(sparcs):
    query = """
        select count(*), count(distinct encounter_id) from sparcs_discharges
        where discharge_year = '2022' group by content
    """
    assert all(count == ids and count % 2 == 0 for count, ids in rows(sparcs, query))


def test_a_sparcs_facility_is_one_however_its_number_is_written(sparcs):
    query = "select facility_id, count(*) from int_usable_stays where direct_cost = 5 group by 1"
    assert rows(sparcs, query) == [("9456", 4)]


def test_nothing_of_the_hospital_or_the_discharge_in_sparcs_is_a_feature(sparcs):
    facts = "select distinct feature from int_stay_details where domain = 'fact'"
    facts = {fact for (fact,) in rows(sparcs, facts)}
    known = "age_group through_emergency birth_weight year"
    assert facts == {f"x_{name}" for name in known.split()}
    query = "select distinct domain, is_principal, early_events from int_stay_codes order by 1"
    assert rows(sparcs, query) == [("diagnosis", True, 1), ("procedure", True, 0)]


def test_mimic_costs_are_bed_days_and_its_labs_count_from_when_they_were_known(tmp_path):
    folder = public_data("mimic_iv_demo")
    built = read_input(tmp_path, connector="mimic", input_dir=folder)
    assert rows(built, "select cost_basis, is_simulated from stg_provenance") == [
        ("bed-days", False)
    ]

    times = ["admittime", "dischtime", "edregtime"]
    stays = pd.read_csv(folder / "hosp/admissions.csv.gz", parse_dates=times)
    stays = stays[stays.hadm_id.isin(pd.read_csv(folder / "hosp/drgcodes.csv.gz").hadm_id)]
    days = (stays.dischtime - stays.admittime) / pd.Timedelta(days=1)
    costs = dict(rows(built, "select encounter_id::int, direct_cost from int_usable_stays"))
    assert costs == pytest.approx(dict(zip(stays.hadm_id, days, strict=True)), abs=1e-4)

    labs = pd.read_csv(folder / "hosp/labevents.csv.gz", parse_dates=["storetime", "charttime"])
    labs = labs.merge(stays, on="subject_id", suffixes=("_lab", ""))
    labs = labs[labs.hadm_id_lab.isna() | (labs.hadm_id_lab == labs.hadm_id)]
    closes = (labs.admittime + pd.Timedelta(hours=48)).clip(upper=labs.dischtime)
    opens = labs[["edregtime", "admittime"]].min(axis=1)
    early = labs.storetime.fillna(labs.charttime).between(opens, closes).sum()
    query = "select sum(early_events) from int_stay_codes where domain = 'measurement'"
    assert rows(built, query) == [(early,)]
