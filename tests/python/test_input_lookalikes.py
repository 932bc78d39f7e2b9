"""Files, sheets and rows that look like a table, a header or data. No dbt is run."""

import pandas as pd
import pytest

from input_files import lines, write
from test_input_files import HEADER, costs, problem
from test_input_whole import NAMES, save

IDS = range(410_001, 410_021)
ROWS = [(str(n), "x", "5") for n in IDS]
BODY = "".join(",".join(row) + "\n" for row in ROWS)


@pytest.fixture
def folder(tmp_path):
    """A hospital whose ids are numbers, as long as its sums of money."""
    return write(
        tmp_path / "input",
        encounters=lines("encounter_id", map(str, IDS)),
        drgs=lines("encounter_id,drg_system,drg_code", [f"{n},MS,470" for n in IDS]),
        costs=HEADER + BODY,
    )


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    rows = [line.split(",") for line in text.splitlines()]
    if path.suffix == ".parquet":
        pd.DataFrame(rows[1:], columns=rows[0]).to_parquet(path)
    elif path.suffix == ".xlsx":
        save(path, Cover=[["Late"]], Rows=rows)
    else:
        path.write_text(text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("costs_late.csv", "CSN,AMT\n410003,5\n"),
        ("costs_late.parquet", "CSN,AMT\n410003,5\n"),
        ("Costs late.xlsx", "CSN,AMT\n410003,5\n"),
        ("costs_late/2024/a.csv", "CSN,AMT\n410003,5\n"),
        ("costs_late.csv", "Lab,410003,5\nBed,410004,9\n"),
        ("costs_late.csv", "Item,Charge account,AMT\nLab,9000000001,5\nBed,9000000002,7\n"),
        ("costs_late.txt", "CSN     AMT\n410003  5\n"),
        ("encounters_new.csv", "Name,CSN\nSECRET,730001\nJones,730002\n"),
        ("drgs_recoded.csv", "CSN,GROUPER,DRG\n410003,MS,469\n"),
        ("drgs_recoded.xls", "cannot be opened"),
        ("drgs_recoded.csv.gz", "cannot be opened"),
        ("price_index_new.csv", "When,CPI\n2024-01,310.3\n"),
    ],
)
def test_a_file_named_like_a_table_stops_the_build_whatever_its_columns(folder, name, text):
    put(folder / name, text)
    sentence = problem(folder)
    assert sentence.startswith(f"{name.split('/')[0]} looks like part of")
    assert "column_names" in sentence and "move it" in sentence and "SECRET" not in sentence


def test_mapping_its_columns_or_naming_the_tables_file_settles_it(folder):
    write(folder, costs_late="CSN,description,AMT\n410021,x,7\n")
    mapping = {"costs": {"encounter_id": "CSN", "direct_cost": "AMT"}}
    both = costs(folder, table_names={"costs": "costs*"}, column_names=mapping)
    assert both == [*ROWS, ("410021", "x", "7")]
    assert costs(folder, table_names={"costs": "costs.csv"}) == ROWS


def test_files_that_list_no_stays_or_are_named_for_no_table_are_skipped(folder):
    others = {
        "costs_by_month.csv": "Month,Total\n2024-01,410005\n2024-02,398211\n",
        "costs_summary.xlsx": "Unit,Stays,Spent\nICU,12,912345.50\nWard,80,123456.25\n",
        "costs_notes.txt": "Run on 2024-01-02 for ticket 48213, by finance.\nCall 555-0100.\n",
        "costs_chart.png": "a picture",
        "costs_empty.csv": "",
        "costs.xls": "what costs.csv was saved from",
        "drgs_weights.parquet": "drg,title,weight\n470,Joint replacement,1.9\n",
        "procedures_lookup.csv": "cpt,name\n27447,Knee\n27130,Hip\n",
        "encounters_dictionary.csv": "column,length\nencounter_id,18\nage,3\n",
        "panel_members.csv": "name,role\nLee,Chair\n",
        "survey.csv": "CSN,score\n410003,5\n",
    }
    for name, text in others.items():
        put(folder / name, text)
    assert costs(folder) == ROWS


@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize(
    "row", [",SECRET,", "abcdef,SECRET,NULL", "No ID,SECRET,no code", "Patient,SECRET,Code,Y"]
)
def test_a_row_without_digits_is_not_quoted_as_a_header(folder, row, place):
    rows = [f"41000{n},Jones,F10.2{n}" + ",Y" * (row.count(",") - 2) for n in range(2)]
    rows.insert(place, row)
    sentence = problem(write(folder, diagnoses="\n".join(rows) + "\n"))
    assert "diagnoses.csv has no header row" in sentence and "SECRET" not in sentence


@pytest.mark.parametrize("title", ["", "Diagnoses, 2024\n\n", "Diagnoses,,,\n"])
def test_a_header_of_other_names_is_quoted(folder, title):
    text = f"{title}VisitNo,Name,DX_CD,POA\n410001,SECRET,F10.20,Y\n"
    assert "it has VisitNo, Name, DX_CD, POA." in problem(write(folder, diagnoses=text))


@pytest.mark.parametrize(
    ("sheet", "is_summary"),
    [
        ([["Category", "Sum of direct_cost"], ["Lab", 410_005], ["Bed", 420_000]], True),
        ([["Year", "Total cost"], [2023, 410_005], [2024, 1_420_000]], True),
        ([["Lab", 125_000], ["Bed", 2_420_000], ["Drugs", 880_100]], True),
        ([["Lab", 410_021, 5], ["Bed", 410_022, 7]], False),
        ([["Item", "CSN", "Cost"], ["Lab", 730_021, 5], ["Bed", 730_022, 7]], False),
        ([["Direct costs"], [410_021, "x", 5], [410_022, "x", 7]], False),
        ([["Fall", "Kosten"], [730_021, 5], [730_022, 7]], False),
    ],
)
def test_a_summarys_whole_numbers_are_not_taken_for_ids(folder, sheet, is_summary):
    (folder / "costs.csv").unlink()
    save(folder / "costs.xlsx", Export=[NAMES, *ROWS], Other=sheet)
    assert costs(folder) == ROWS if is_summary else "sheet, Other" in problem(folder)


@pytest.mark.parametrize(
    "title", ["FY2024,Direct costs,2024", "2024,Costs,01/02/2025", "RPT042,Costs,Page 1"]
)
def test_a_title_may_have_figures_where_the_rows_do(folder, title):
    assert costs(write(folder, costs=f"{title}\n{HEADER}{BODY}")) == ROWS


def test_a_row_above_the_header_may_be_like_any_row_below(folder):
    text = f"7,Vitamin B12,$1.50\n{HEADER}{BODY}410003,Vitamin B12,2\n"
    assert "above its header" in problem(write(folder, costs=text))
