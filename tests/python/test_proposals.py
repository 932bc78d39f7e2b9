"""`costvar check` guesses a hospital's names, and says so when it cannot."""

import duckdb
import pandas as pd
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from costvar.cli.proposing import proposal
from costvar.cli.settings import parse
from costvar.inputs.headers import name_key
from costvar.proposals import scalar
from hospital_names import STYLES, write_style
from input_files import lines, write

VISITS = lines("CSN,Admit_Dt", [f"{7000 + n},2024-03-14" for n in range(30)])


def proposed(folder, **settings):
    return proposal({"input_dir": str(folder), **settings}, folder / "no.duckdb")


def figures(header):
    cells = ",12.5" * header.count(",")
    return lines(header, [f"{7000 + n}{cells}" for n in range(30)])


def renamed(columns):
    return {
        table: {column: own for column, own in names.items() if name_key(column) != name_key(own)}
        for table, names in columns.items()
    }


@pytest.mark.parametrize("style", STYLES)
def test_every_table_and_column_is_proposed_at_once_and_no_decoy_or_value(style, tmp_path):
    files, columns = write_style(tmp_path, STYLES[style])
    text = proposed(tmp_path)
    settings = parse(text, "the proposal")

    assert settings["table_names"] == files
    assert settings["column_names"] == renamed(columns)
    assert not any(value in text for value in ("Secret", "Quill", "7000000", "I50"))
    assert proposed(tmp_path, **{"default_drg_system": "MS-DRG"} | settings) == ""


def test_tables_in_the_warehouse_are_proposed_as_files_are(tmp_path):
    files, columns = write_style(tmp_path, STYLES["caboodle"])
    with duckdb.connect(tmp_path / "w.duckdb") as connection:
        connection.execute("create schema edw")
        for file in files.values():
            connection.execute(f"create table edw.{file[:-8]} as from '{tmp_path / file}'")
    text = proposal({"connector": "warehouse", "input_schema": "edw"}, tmp_path / "w.duckdb")
    assert yaml.safe_load(text) == {
        "table_names": {table: file[:-8] for table, file in files.items()},
        "column_names": renamed(columns),
    }


def test_equally_likely_columns_are_left_to_the_reader(tmp_path):
    text = proposed(write(tmp_path, visits=VISITS, costs=figures("CSN,Dir_Cost,DirectCst")))
    assert "# direct_cost: Dir_Cost  # equally likely" in text
    assert "# direct_cost: DirectCst  # equally likely" in text
    assert parse(text, "")["column_names"]["costs"] == {"encounter_id": "CSN"}


@pytest.mark.parametrize("column", ["Indirect_Cost", "Unit_Cost", "Paid_Amt", "Total_Charges"])
def test_other_money_is_never_proposed_as_direct_cost(column, tmp_path):
    text = proposed(write(tmp_path, visits=VISITS, costs=figures(f"CSN,{column}")))
    assert "direct_cost" not in parse(text, "")["column_names"]["costs"]
    assert ("direct_cost: ?" in text) == (column != "Total_Charges")


@pytest.mark.parametrize(
    ("column", "cells"),
    [
        *((name, [12.5] * 30) for name in ("CHG_SEQ", "Chg_Line", "Lab_Charges", "Cost_Year")),
        ("Chg", range(1, 31)),
        ("Cost", [3010, 4120, 3300, 7015, 6400] * 6),
    ],
)
def test_a_part_of_the_money_or_a_code_is_never_proposed_as_the_money(column, cells, tmp_path):
    costs = lines(f"CSN,{column}", [f"{7000 + n},{cell}" for n, cell in enumerate(cells)])
    text = proposed(write(tmp_path, visits=VISITS, finance_costs=costs))
    assert "direct_cost: ?" in text


def test_one_file_may_be_three_tables_and_several_files_one(tmp_path):
    stays = lines("Visit_No,Adm_Date,APR_DRG,Dir_Cost", [f"{n}001,3/14/24,720,9" for n in range(9)])
    doses = lines("Visit_No,Drug", ["1001,aspirin"] * 3)
    settings = parse(proposed(write(tmp_path, stays=stays, rx_2023=doses, rx_2024=doses)), "")
    assert settings["default_drg_system"] == "APR-DRG"
    assert settings["table_names"] == {"medications": "rx_*"} | dict.fromkeys(
        ["encounters", "costs", "drgs"], "stays.csv"
    )


def test_a_row_of_data_is_not_quoted_as_a_header(tmp_path):
    rows = ["Quill,Inpatient,Home,Medicare", "Marsh,Inpatient,Home,Medicaid"] * 9
    assert "Inpatient" not in proposed(write(tmp_path, encounters="\n".join(rows)))


def test_codes_that_will_need_input_terms_are_pointed_out(tmp_path):
    visits = pd.DataFrame({"CSN": range(7000, 7030), "ADT_PAT_CLASS_C": 101})
    visits.to_csv(tmp_path / "encounters.csv", index=False)
    (line,) = [line for line in proposed(tmp_path).splitlines() if "patient_class" in line]
    assert "input_terms" in line and "101" not in line


@given(st.text(min_size=1) | st.sampled_from(["no", "010", "a: b", "*x", "Null", "a #b"]))
def test_any_name_is_written_so_that_it_reads_back(name):
    assert yaml.safe_load(f"key: {scalar(name)}") == {"key": name}


def test_tables_on_a_server_are_proposed_even_if_one_cannot_be_read(postgres, monkeypatch):
    postgres.run("""
        create schema own;
        create table own.dx as select 1 as csn, 'I50.9' as dx_code;
        create table own.visits as select n::numeric as csn, now() as adm_dt
        from generate_series(7000, 9000) as n;
        create user guesser password 'x';
        grant usage on schema own to guesser;
        grant select on own.visits to guesser;
    """)
    monkeypatch.setenv("COSTVAR_SOURCE", postgres.address("guesser", "x"))
    assert yaml.safe_load(proposal({"connector": "database", "input_schema": "own"}, None)) == {
        "table_names": {"encounters": "visits", "diagnoses": "dx"},
        "column_names": {
            "encounters": {"encounter_id": "csn", "admitted_at": "adm_dt"},
            "diagnoses": {"encounter_id": "csn", "code": "dx_code"},
        },
    }
