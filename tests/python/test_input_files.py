"""Finding and parsing files, without dbt: what staging is handed, or the sentence that stops it."""

import gzip
import json
import zipfile
from datetime import datetime
from types import SimpleNamespace

import duckdb
import openpyxl
import pandas as pd
import pytest
import yaml

from building import ROOT
from costvar.cli.project import input_tables
from costvar.inputs import InputProblem, connectors, limits
from costvar.inputs.template import write_templates
from input_files import bare, write

TABLES = input_tables()
SOURCES = yaml.safe_load((ROOT / "models/connectors/_sources.yml").read_text())
HEADER = "encounter_id,description,direct_cost\n"
BODY = 'E1,"Café, µg – ""x""",10.5\nE2,Total knee,20\n'  # noqa: RUF001
CLEAN = HEADER + BODY
COSTS = [("E1", 'Café, µg – "x"', "10.5"), ("E2", "Total knee", "20")]  # noqa: RUF001


@pytest.fixture
def folder(tmp_path):
    """A hospital that lacks only its costs."""
    tables = bare()
    del tables["costs"]
    return write(tmp_path / "in [1]", **tables)


def find(folder, table_names=None, column_names=None):
    request = SimpleNamespace(
        folder=str(folder),
        writer="",
        declared=json.dumps(SOURCES["sources"][0]["tables"]),
        scratch_dir=folder.parent / "scratch [1]",
        time_zone=None,
        table_names=json.dumps(table_names or {}),
        column_names=json.dumps(column_names or {}),
    )
    return connectors.find_input(request).to_pylist()


def problem(folder, **settings):
    [sentence] = [
        row["detail"] for row in find(folder, **settings) if row["stop_order"] is not None
    ]
    return sentence


def costs(folder, **settings):
    catalog = find(folder, **settings)
    assert [row["detail"] for row in catalog if row["stop_order"] is not None] == []
    parts = [row for row in catalog if row["table_name"] == "costs" and row["duckdb_paths"]]
    paths = [path for part in parts for path in json.loads(part["duckdb_paths"])]
    query = "select encounter_id, description, direct_cost from read_parquet(?, union_by_name=true)"
    return sorted(duckdb.execute(query, [paths]).fetchall())


def separated(separator):
    return CLEAN.replace(",", separator).replace(f"é{separator}", "é,")


SAME_FILES = {
    "bom": CLEAN.encode("utf-8-sig"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "mixed_newlines": CLEAN.replace("\n", "\r\n", 1).encode(),
    "no_last_newline": CLEAN.strip().encode(),
    "windows_1252": CLEAN.encode("cp1252"),
    "late_accent": (HEADER + "\n" * 1_100_000 + BODY).encode("cp1252"),
    "utf_16": separated("\t").encode("utf-16"),
    "utf_16_big_endian": CLEAN.encode("utf-16-be"),
    "utf_16_without_bom": CLEAN.encode("utf-16-le"),
    "pipes": separated("|").encode(),
    "semicolons": ("sep=;\n" + separated(";")).encode(),
    "title": f"Direct cost by encounter, FY21\nRun by finance\n\n{CLEAN}".encode(),
    "padded_title": f'"Costs,\nall units",,\n,,\n{CLEAN}'.encode(),
    "blank_rows": CLEAN.replace("\nE2", "\n\n,,\nE2").encode(),
    "totals": f"{CLEAN}Grand Total,,30.5\n,,\n".encode(),
    "totals_beside": f"{CLEAN},Total:,30.5\n".encode(),
    "sqlcmd": f"{HEADER}------,----,---\n{BODY}\n(2 rows affected)\nCompletion time: 1\n".encode(),
    "joined_files": CLEAN.replace("\nE2", f"\n{HEADER}E2").encode(),
    "spelled": f'Encounter ID,DESCRIPTION,"direct.\ncost"\n{BODY}'.encode(),
    "extra_columns": f",name,{CLEAN}".replace("\nE", "\n0,x,E").encode(),
    "dropped_last_cells": f"{HEADER.strip()},note\n{BODY}".encode(),
}


@pytest.mark.parametrize("name", SAME_FILES)
def test_text_is_the_same_however_it_was_saved(folder, name):
    (folder / "Costs.CSV").write_bytes(SAME_FILES[name])
    assert costs(folder) == COSTS


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_symbol_is_enough_to_tell_the_encoding(folder, encoding):
    (folder / "costs.csv").write_text(f"{HEADER}E1,x,1\nE2,x,€ 5\n", encoding=encoding)
    assert costs(folder)[1] == ("E2", "x", "€ 5")


def test_unquoted_tabs_keep_their_quotes(folder):
    (folder / "costs.tsv").write_text(HEADER.replace(",", "\t") + 'E1\t"PICC" line\t1\n')
    assert costs(folder) == [("E1", '"PICC" line', "1")]


def test_a_folder_is_read_whole_and_without_its_litter(folder):
    first, second = BODY.splitlines()
    parts = write(folder / "costs", y2021=f"{HEADER}{first}\n", empty=HEADER, empty_too=HEADER)
    (parts / "y2022.csv.gz").write_bytes(gzip.compress(f"{HEADER}{second}\n".encode()))
    for litter in ["~$y2021.xlsx", ".DS_Store", "_SUCCESS", "README.txt"]:
        (parts / litter).write_text("x")
    assert costs(folder) == COSTS


def test_a_workbook_is_read_from_every_sheet_that_has_the_header(folder):
    book = openpyxl.Workbook()
    book.active.append(["About this export"])
    for cells in [[123, datetime(2021, 3, 14, 14, 5), 10.5], ["0124", "NA", 20]]:
        sheet = book.create_sheet()
        for row in [["Costs"], [], HEADER.strip().split(","), cells, ["Total", None, 1]]:
            sheet.append(row)
    book.save(folder / "costs.xlsx")
    assert costs(folder) == [("0124", "NA", "20"), ("123", "2021-03-14 14:05:00", "10.5")]


def test_own_names_are_mapped_for_one_table_or_for_all(folder):
    write(folder, ledger_21=f"PAT_ENC_CSN_ID,description,AMT\n{BODY}")
    mapping = {"encounter_id": "pat enc csn id", "costs": {"direct_cost": "AMT"}}
    assert costs(folder, table_names={"costs": "ledger_*"}, column_names=mapping) == COSTS


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({}, ["no table costs", "drgs.csv", "table_names"]),
        ({"costs.csv": HEADER}, ["no rows in costs"]),
        ({"costs.csv": "CSN,AMT\n1,2\n"}, ["costs.csv", "direct_cost", "CSN, AMT", "column_names"]),
        ({"costs.csv": "SECRET123,5\n"}, ["costs.csv", "no header", "discharge_date)"]),
        ({"costs.csv": "SECRET123,Description,5\n"}, ["no header"]),
        ({"costs.csv": ",CSN,FY2024 cost\n0,SECRET123,5\n"}, ["it has CSN, FY2024 cost"]),
        ({"costs.csv": CLEAN, "Costs FY24 part 2.csv": CLEAN}, ["looks like part of costs"]),
        (
            {"costs.csv": f"{CLEAN}SECRET123,x,1,234.50\n{BODY}"},
            ["Row 4 of costs.csv", "more cells"],
        ),
        ({"costs.csv": f'{HEADER}SECRET123,"x,1\n{BODY}'}, ["costs.csv", "quote"]),
        ({"costs.csv": f"{CLEAN}SECRET123,x"}, ["middle of a row"]),
        ({"costs.csv": "encounter_id,direct_cost,Direct Cost\n1,2,3\n"}, ["more than one column"]),
        ({"costs.csv": CLEAN, "costs.txt": CLEAN}, ["more than once"]),
        ({"costs.csv": CLEAN, "costs_2022.csv": CLEAN}, ["costs_2022.csv", "costs/"]),
        ({"costs/a.csv": CLEAN, "costs/a (1).csv": CLEAN}, ["same file"]),
        ({"costs/a.csv": CLEAN, "costs/b.csv": "encounter_id,x\n1,2\n"}, ["costs/b.csv"]),
        ({"costs/a.csv": CLEAN, "costs/b.xls": CLEAN}, ["costs/b.xls", ".xlsx"]),
        ({"costs.xlsx": CLEAN}, ["costs.xlsx cannot be read"]),
        ({"costs.parquet": CLEAN}, ["costs.parquet cannot be read"]),
        ({"costs.csv.gz": CLEAN}, ["costs.csv.gz cannot be read"]),
        ({"costs.csv": f"{CLEAN}E3,{'x' * 3_100_000},1\n"}, ["limit of 2,000,000"]),
        ({"costs.csv": f"{CLEAN}E3,{'x' * 2_100_000},1\n{BODY}"}, ["limit of 2,000,000"]),
    ],
)
def test_a_file_that_cannot_be_read_gets_a_sentence_that_names_no_patient(folder, files, words):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    sentence = problem(folder)
    assert [word for word in words if word not in sentence] == [], sentence
    assert "SECRET" not in sentence


@pytest.mark.parametrize(
    ("settings", "word"),
    [
        ({"column_names": {"CSN": "encounter_id"}}, "costvar's name first"),
        ({"column_names": {"cots": {"direct_cost": "AMT"}}}, "cots"),
        ({"column_names": {"admitted_at": "ADM_TIME"}}, "ADM_TIME"),
        ({"table_names": {"medications": "meds"}}, "meds"),
    ],
)
def test_a_mapping_that_finds_nothing_is_an_error(folder, settings, word):
    assert word in problem(write(folder, costs=CLEAN), **settings)


def test_files_past_a_limit_are_refused(folder, monkeypatch):
    monkeypatch.setattr(limits, "PACKING_RATIO_FROM_BYTES", 2_000_000)
    monkeypatch.setattr(limits, "WORKBOOK_BYTES", 1000)
    monkeypatch.setattr(limits, "ROWS", 30)
    (folder / "a.csv.gz").write_bytes(gzip.compress(HEADER.encode() + b"1,1,1\n" * 1_000_000))
    with zipfile.ZipFile(folder / "b.xlsx", "w") as book:
        book.writestr("sheet", " " * 1001)
    pd.DataFrame({"encounter_id": range(31), "direct_cost": 1}).to_parquet(folder / "c.parquet")
    for name, words in {"a": "more text", "b": "unpacks to more", "c": "31 rows"}.items():
        assert words in problem(folder, table_names={"costs": name})


def test_a_table_that_ends_where_a_spreadsheet_does_is_refused(folder, monkeypatch):
    monkeypatch.setattr(limits, "SHEET_ROWS", 4)
    assert "ends at row 4" in problem(write(folder, costs=f"Title\n{CLEAN}"))


@pytest.mark.parametrize("text", ['""\n', "CSN,PROC\n---,---\n\n(0 rows affected)\n", "\n"])
def test_an_optional_table_with_no_rows_needs_no_columns(folder, text):
    pd.DataFrame().to_parquet(folder / "order_sets.parquet")
    assert costs(write(folder, costs=CLEAN, procedures=text)) == COSTS


def test_files_and_columns_that_were_not_read_are_named(folder):
    write(folder, costs="encounter_id,direct_cost,ITEM\n1,2,3\n", meds="a,b\n")
    notes = {row["check_name"]: row["detail"] for row in find(folder) if row["check_name"]}
    assert "meds.csv" in notes["files_not_read"]
    assert "ITEM" in notes["columns_not_read"]


def test_templates_left_empty_are_absent_and_nothing_is_overwritten(tmp_path):
    folder = tmp_path / "new"
    assert {path.stem for path in write_templates(folder, TABLES)} == set(TABLES)
    assert "no rows in encounters, costs, drgs" in problem(folder)
    found = {row["table_name"] for row in find(write(folder, **bare())) if row["part"]}
    assert found == {"encounters", "costs", "drgs"}
    with pytest.raises(InputProblem, match="already holds"):
        write_templates(folder, TABLES)
