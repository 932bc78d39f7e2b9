"""Nothing that may hold rows is skipped, and nothing harmless stops the build. No dbt is run."""

import json
import resource

import duckdb
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from input_files import bare, lines, write
from test_input_files import BODY, CLEAN, COSTS, HEADER, costs, find, problem

NAMES = HEADER.strip().split(",")


@pytest.fixture
def folder(tmp_path):
    """A hospital that lacks only its costs."""
    tables = bare()
    del tables["costs"]
    return write(tmp_path / "input", **tables)


def save(path, hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(path)


@pytest.mark.parametrize(
    "footer",
    [
        "\n2 rows selected.\n\nElapsed: 00:00:01.20\n",
        "(2 rows)\n",
        "Row count:,2\n",
        "Total,,30.5\n(3 rows affected)\n",
        ",,\n(3 rows affected)\n",
        "Generated on Jan 2, 2024 by finance\nPage 3 of 3\n*** End of report ***\n",
        ',,\n"Applied filters:\nclass is Inpatient\nlimit is not blank",,\n',
        "No filters applied,,\n",
        "2 rows in set (0.01 sec)\n",
        "TRAILER,2,\nEOF\n",
        "Confidential. Its use is limited to staff\n",
    ],
)
def test_a_footer_that_is_known_to_be_harmless_is_skipped(folder, footer):
    assert costs(write(folder, costs=CLEAN + footer)) == COSTS


@pytest.mark.parametrize(
    ("end", "words"),
    [
        ("ERROR:\nORA-01555: snapshot too old\n\n2 rows selected.\n", "database's error"),
        ("Msg 8115, Level 16, State 8, Line 1\nArithmetic overflow.\n", "database's error"),
        (f"ERROR:  canceling statement\n{CLEAN}", "database's error"),
        ("Exported data exceeded the allowed volume. Some data may be omitted.,,\n", "a limit"),
        ("Generated today, first 2 rows only\n", "a limit"),
        ("Verbindung zu SECRET verloren, bitte wiederholen\n", "something unknown"),
        (f"ERROR 2013 (HY000): Lost connection\n{CLEAN}", "database's error"),
        ("Error: timeout, retry later, code 5\n", "a limit"),
        ("TRAILER,55,\n", "has 55 rows, but it has 2"),
        ("Page 1 of 9\n", "something unknown"),
        ("\n(1,184 rows affected)\n", "has 1,184 rows, but it has 2"),
        ("(3 rows affected)\n", "has 3 rows, but it has 2"),
        ("\n1 row selected.\n", "has 1 rows, but it has 2"),
        ("direct_cost,description,encounter_id\n5,x,SECRET1\n", "second header"),
        ("Encounter ID,Direct Cost\nSECRET1,5\n", "second header"),
    ],
)
def test_an_export_that_ends_in_anything_else_stops_the_build(folder, end, words):
    sentence = problem(write(folder, costs=CLEAN + end))
    assert sentence.startswith("costs.csv") and words in sentence and "SECRET" not in sentence


def test_a_month_that_is_only_an_error_is_not_taken_for_an_empty_one(folder):
    write(folder / "costs", january=CLEAN, february="ERROR: permission denied for table costs\n")
    assert problem(folder).startswith("costs/february.csv")


def test_rows_above_the_header_are_not_taken_for_a_title(folder):
    assert "above its header" in problem(write(folder, costs=f"E9,x,5\n{CLEAN}"))


def test_joined_exports_keep_their_own_counts(folder):
    first, second = BODY.splitlines()
    text = f"{HEADER}{first}\n\n(1 row affected)\n{HEADER.upper()}{second}\n\n(1 row affected)\n"
    assert costs(write(folder, costs=text)) == COSTS


@pytest.mark.parametrize(
    ("others", "last", "is_cut"),
    [
        ("125.50", "125.5", True),
        ("10000", "2", True),
        ("125.50", "9.25", False),
        ("12", "7", False),
    ],
)
def test_a_file_may_lack_its_last_line_break_but_not_the_end_of_its_amount(
    folder, others, last, is_cut
):
    write(folder, costs=lines(HEADER.strip(), [f"E1,x,{others}"] * 12) + f"E2,x,{last}")
    assert "its last amount" in problem(folder) if is_cut else costs(folder)[-1][2] == last


def test_a_file_is_read_whatever_its_name_starts_with(folder):
    first, second = BODY.splitlines()
    write(folder / "costs", early=f"{HEADER}{first}\n", _late=f"{HEADER}{second}\n")
    write(folder, encounters_dictionary="column,meaning\nencounter_id,The visit\n")
    for name in ("early.csv.metadata", "early.csv.md5", "manifest", "notes.txt"):
        (folder / "costs" / name).write_text("Made by finance\nin 2024\n")
    (folder / "costs/._early.csv").write_bytes(b"\0\5\26\7")
    assert costs(folder) == COSTS


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("_late.csv", "_late.csv looks like part of costs"),
        ("costs_late/part.csv", "costs_late looks like part of costs"),
        ("costs_late.xls", "costs_late.xls looks like part of costs"),
        ("costs/late.json", "late.json is not a kind of file"),
        ("costs/_temporary/0/part.csv", "did not finish"),
    ],
)
def test_a_file_that_may_hold_costs_is_not_passed_over(folder, name, words):
    write(folder / "costs", early=CLEAN)
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(f"{HEADER}E3,x,1\n")
    assert words in problem(folder)


@pytest.mark.parametrize(
    ("second", "hidden", "words"),
    [
        ([["E2", "x", 20]], [], "Late, that has rows without the header"),
        ([["Amount", "CSN"], [20, "E2"]], [], "Late, that has rows without the header"),
        ([NAMES, ["E1", "x", 11]], ["Late"], "hidden sheet, Late"),
    ],
)
def test_a_sheet_that_may_add_or_repeat_rows_stops_the_build(folder, second, hidden, words):
    save(folder / "costs.xlsx", hidden, costs=[NAMES, ["E1", "x", 10]], Late=second)
    assert words in problem(folder)


def test_a_summary_sheet_is_skipped_and_an_error_cell_is_kept_for_staging_to_refuse(folder):
    summary = [["Category", "Cost"], ["Pharmacy", 1200], ["Run on", "2024-01-02"]]
    drgs = [["encounter_id", "drg_code"], ["E1", 470]]
    rows = [NAMES, ["E1", "x", "#DIV/0!"], ["E2", "x", "#N/A"]]
    save(folder / "costs.xlsx", ["Pivot"], Export=rows, Pivot=summary, DRGs=drgs)
    assert costs(folder) == [("E1", "x", "#DIV/0!"), ("E2", "x", "#N/A")]


def test_a_delta_table_is_read_at_its_latest_version(folder):
    log = folder / "costs/_delta_log"
    log.mkdir(parents=True)
    for name, cost in [("old", 5), ("new 1", 7)]:
        pd.DataFrame([("E1", "x", cost)], columns=NAMES).to_parquet(log / f"../{name}.parquet")
    commits = [
        [{"add": {"path": "old.parquet"}}],
        [{"add": {"path": "new%201.parquet"}}, {"remove": {"path": "old.parquet"}}],
    ]
    for version, actions in enumerate(commits):
        (log / f"{version:020}.json").write_text("\n".join(map(json.dumps, actions)))
    assert costs(folder) == [("E1", "x", 7)]
    (log / f"{0:020}.json").unlink()
    assert "Delta table whose log" in problem(folder)


def test_a_partitions_folder_gives_its_rows_a_column(folder):
    for value, suffix in [("O%27Neil", "csv"), ("Lab", "csv"), ("Room%2FBoard", "parquet")]:
        path = folder / f"costs/year=2024/Description={value}/part.{suffix}"
        path.parent.mkdir(parents=True)
        table = pd.DataFrame({"encounter_id": ["E1"], "direct_cost": "5"})
        getattr(table, f"to_{suffix}")(path, index=False)
    found = []
    for part in {row["part"] for row in find(folder) if row["table_name"] == "costs"} - {None}:
        rows = [row for row in find(folder) if (row["table_name"], row["part"]) == ("costs", part)]
        [column] = [row["source_column"] for row in rows if row["column_name"] == "description"]
        paths = json.loads(rows[0]["duckdb_paths"])
        found += duckdb.execute(f'select "{column}" from read_parquet(?)', [paths]).fetchall()
    assert sorted(found) == [("Lab",), ("O'Neil",), ("Room/Board",)]


def test_a_nul_byte_is_a_blank_and_a_run_of_them_is_damage(folder):
    assert costs(write(folder, costs=f"{HEADER}\0,x,1\n")) == [(None, "x", "1")]
    assert "never written" in problem(write(folder, costs=CLEAN * 40 + "\0" * 512))


def test_columns_aligned_with_spaces_are_named_as_such(folder):
    text = "encounter_id direct_cost\n------------ -----------\nSECRET1      5\n"
    assert "costs.csv has its columns aligned with spaces" in problem(write(folder, costs=text))


@pytest.mark.parametrize(
    "rows",
    [
        ["ab1c2d,F10.20,SECRET,Y", "ef3a4b,F10.20,SECRET,Y"],
        ["Smith,SECRET,Y", "Jones,SECRET,N"],
        ["AB12,SECRET,Y", "CD34,SECRET,N"],
        ["e1f,SECRET"],
    ],
)
def test_a_table_with_no_header_is_not_quoted(folder, rows):
    sentence = problem(write(folder, costs=CLEAN, diagnoses="\n".join(rows) + "\n"))
    assert "diagnoses.csv has no header row" in sentence and "SECRET" not in sentence


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_a_full_disk_is_a_sentence(folder, suffix):
    path = folder / f"costs/cost_category=Lab/part.{suffix}"
    path.parent.mkdir(parents=True)
    table = pa.table({"encounter_id": [f"E{n}" for n in range(9000)], "direct_cost": range(9000)})
    table.to_pandas().to_csv(path) if suffix == "csv" else pq.write_table(table, path)
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, usual[1]))
    try:
        sentence = problem(folder)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert "There is no room in" in sentence and f"part.{suffix}" in sentence
