"""The wheel and the dbt package, used from outside the checkout as a hospital would."""

import copy
import importlib.metadata
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from datetime import date
from pathlib import Path
from zipfile import ZipFile

import duckdb
import openpyxl
import pandas as pd
import pytest
from hatchling.builders.wheel import WheelBuilder

import costvar
from building import ROOT, build, starts_dbt
from costvar.cli.proposing import proposal
from costvar.demo import write_hospital
from costvar.publish.workbook_columns import CASES, FINDINGS
from hospital_names import STYLES, write_style

NAME = '=HYPERLINK("x") <script>alert(1)</script> {{ x }}'
MARTS = {path.stem for path in (ROOT / "models" / "marts").glob("*.sql")}
ENVIRONMENT = {name: os.environ[name] for name in os.environ if name != "COSTVAR_DATABASE"}


class Installed:
    """An unpacked wheel, and a folder of the analyst's own to run it from."""

    def __init__(self, folder):
        self.site, self.home = folder / "site", folder / "my [2025] files"
        self.latest = self.home / "output" / "latest"
        ZipFile(next(WheelBuilder(str(ROOT)).build(directory=str(folder)))).extractall(self.site)
        self.shipped = self.files()
        self.home.mkdir()

    def files(self):
        return {path for path in self.site.rglob("*") if path.is_file() and path.suffix != ".pyc"}

    def run(self, *arguments, passes=True):
        (wheel,) = importlib.metadata.distributions(path=[str(self.site)])
        script = wheel.entry_points["costvar"]
        program = f"import sys, {script.module} as cli; sys.exit(cli.{script.attr}())"
        done = subprocess.run(
            [sys.executable, "-c", program, *arguments],
            cwd=self.home,
            env=ENVIRONMENT | {"PYTHONPATH": str(self.site)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert (done.returncode == 0) == passes, done.stdout[-4000:]
        return done.stdout

    def table(self, mart):
        return pd.read_parquet(self.latest / "tables" / f"{mart}.parquet")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """One published run, whose every order has a hostile name."""
    starts_dbt()
    installed = Installed(tmp_path_factory.mktemp("installed"))
    extract = installed.home / "extract"
    write_hospital(extract, stays=3000, density=12)
    for table in ("medications", "procedures", "order_sets", "costs"):
        path = extract / f"{table}.parquet"
        rows = pd.read_parquet(path)
        rows.assign(
            **{
                name: NAME + rows[name].astype("str")
                for name in rows.filter(["description", "item_group"])
            }
        ).to_parquet(path)
    (installed.home / "costvar.yml").write_text("input_dir: extract\nseed: 2025\n")
    (installed.home / "costvar.yml").chmod(0o600)
    installed.log = installed.run("build")
    return installed


COLUMN_OF = {column.heading: name for name, column in (FINDINGS | CASES).items()}


def sheet_rows(sheet):
    header, *rows = sheet.iter_rows(min_row=4)
    return [
        {COLUMN_OF[name.value]: cell for name, cell in zip(header, row, strict=True)}
        for row in rows
    ]


def test_the_wheel_publishes_every_mart_and_writes_only_where_it_is_run(installed):
    assert {path.stem for path in (installed.latest / "tables").iterdir()} == MARTS
    assert installed.log.splitlines()[-1] == f"Report: {installed.latest / 'report.html'}"
    assert "Stays scored: 3,000 of 3,000" in installed.log and "SIMULATED" in installed.log
    assert (installed.latest / "report.html").read_text().lower().startswith("<!doctype html>")
    assert installed.files() == installed.shipped


def test_no_other_user_can_read_what_it_writes(installed):
    written = [path for path in installed.home.rglob("*") if "extract" not in path.parts]
    assert installed.home / "costvar.duckdb" in written
    assert not [path for path in written if path.stat().st_mode & 0o007]


def test_the_workbook_shows_findings_and_cases_as_plain_text(installed):
    book = openpyxl.load_workbook(installed.latest / "findings.xlsx")
    findings, cases = map(sheet_rows, book.worksheets)
    uniform = installed.table("opportunities").query("kind == 'uniform'").finding_id
    expected = {*installed.table("practices").practice_id, *uniform}

    assert {row["finding_id"].value for row in findings} == expected != set()
    names = [row["exposure_name"] for row in findings + cases]
    assert {(cell.value[: len(NAME)], cell.data_type) for cell in names} == {(NAME, "s")}
    first = installed.table("review_cases").query("read_first").encounter_id
    assert set(first) <= {row["encounter_id"].value for row in cases}
    assert all(re.search("SIMULATED.*patient data", sheet["A2"].value) for sheet in book)


def test_a_saved_workbook_republishes_without_a_refit(installed):
    before, first_run = installed.table("practices"), installed.latest.resolve()
    book = openpyxl.load_workbook(installed.latest / "findings.xlsx")
    top = sheet_rows(book.active)[0]
    top["verdict"].value, top["reviewed_on"].value = "rejected", date(2026, 2, 1)
    verdicts = installed.home / "extract" / "verdicts"
    verdicts.mkdir()
    (verdicts / "typed.csv").write_text("finding_id,verdict\nO123,unsure\n")
    book.save(verdicts / "findings.xlsx")

    log = installed.run("build", "--verdicts-only")

    after = installed.table("practices")
    assert after.dropna(subset="verdict").practice_id.tolist() == [top["finding_id"].value]
    assert top["money_at_stake"].value > 0
    lost = before.money_at_stake.sum() - after.money_at_stake.sum()
    assert lost == pytest.approx(top["money_at_stake"].value)
    assert "left out of the total: 1\n" in log and "no finding (see data_quality): 1\n" in log
    assert "Predicting" in installed.log and "Predicting" not in log
    reissued = sheet_rows(openpyxl.load_workbook(installed.latest / "findings.xlsx").active)
    assert {row["verdict"].value for row in reissued} == {None}
    assert "rejected" in {row["standing_verdict"].value for row in reissued}
    (row,) = (row for row in reissued if row["finding_id"].value == top["finding_id"].value)
    assert (row["last_reviewed"].value.date(), row["answers_so_far"].value) == (date(2026, 2, 1), 1)
    assert first_run != installed.latest.resolve() and (first_run / "run.json").exists()


def test_verdicts_are_not_published_over_tables_of_another_build(installed):
    published, warehouse = installed.latest.resolve(), installed.home / "costvar.duckdb"
    original = warehouse.read_bytes()
    with duckdb.connect(warehouse) as connection:
        connection.execute("update marts.stay_costs set expected_cost = expected_cost + 1")
    log = installed.run("build", "--input-dir", "extract", "--verdicts-only", passes=False)
    warehouse.write_bytes(original)

    assert log.splitlines()[-1].startswith("Error: Not published: the table stay_costs has changed")
    assert installed.latest.resolve() == published


def test_a_failed_test_leaves_the_last_run_alone(installed):
    published = installed.latest.resolve()
    failing = installed.site / "costvar" / "project" / "tests" / "no_headline.sql"
    failing.parent.mkdir(exist_ok=True)
    failing.write_text("select * from {{ ref('headline') }}")
    log = installed.run("build", "--input-dir", "extract", "--verdicts-only", passes=False)
    failing.unlink()

    assert log.splitlines()[-1].startswith("Error: The test no_headline failed")
    assert installed.latest.resolve() == published


def test_a_partial_build_passes_and_publishes_nothing(installed, tmp_path):
    shutil.copy(installed.home / "costvar.duckdb", tmp_path)
    partial = build(tmp_path, "--select", "reconciliation+", coverage=0.8)
    assert "Not published" in partial.log
    assert not (tmp_path / "output").exists()


def test_a_locked_warehouse_is_one_sentence(tmp_path):
    with duckdb.connect(tmp_path / "costvar.duckdb"):
        locked = build(tmp_path, passes=False)
    assert "another program has it locked" in locked.log.splitlines()[-1]
    assert "Traceback" not in locked.log


def test_a_filled_template_is_checked_and_its_fault_is_the_last_line(installed):
    installed.run("template", "blank")
    (installed.home / "blank" / "encounters.csv").write_text("visit,age\nA,70\n")
    last = installed.run("check", "--input-dir", "blank", passes=False).splitlines()[-1]
    assert last.startswith("Error: ") and "encounters.csv has no column encounter_id" in last


def test_pasted_guesses_are_read_and_the_next_check_lists_all_that_stops_it(installed, tmp_path):
    fresh = copy.copy(installed)
    fresh.home = tmp_path
    write_style(tmp_path / "own", STYLES["meditech"])
    guesses = proposal({"input_dir": str(tmp_path / "own")}, tmp_path)
    (tmp_path / "costvar.yml").write_text(guesses)

    said = fresh.run("check", passes=False)

    stops = said.split("What stops the build")[1].split("Guesses")[0]
    assert "cost_ratios.ratio:" in stops and "drgs.drg_system:" in stops
    assert "# default_drg_system: MS-DRG" in said and "column_names:" not in said
    assert said.splitlines()[-1].startswith("Error: The table costs has charges")


def test_as_a_package_it_reads_a_host_projects_own_tables(tmp_path):
    starts_dbt()
    source, host = tmp_path / "costvar", tmp_path / "host"
    for folder in ("models", "python_models", "macros", "seeds", "docs/site"):
        shutil.copytree(ROOT / folder, source / folder)
    shutil.copy(ROOT / "dbt_project.yml", source)
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for step in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "Release"]):
        subprocess.run([*git, *step], check=True, capture_output=True)

    write_hospital(tmp_path / "extract", stays=200, density=12)
    (host / "models").mkdir(parents=True)
    for table in ("encounters", "drgs", "medications"):
        query = f"select * from '{tmp_path / 'extract' / table}.parquet'"
        (host / "models" / f"{table}.sql").write_text(query)
    costs = f"'{tmp_path / 'extract' / 'costs.parquet'}'"
    query = f"select * exclude (direct_cost), 4 * direct_cost as charge from {costs}"
    (host / "models" / "costs.sql").write_text(query)
    (host / "models" / "cost_ratios.sql").write_text("select 0.25 as ratio")
    (host / "models" / "settings.sql").write_text("select 'a name that costvar uses too' as remark")
    (host / "macros").mkdir()
    (host / "macros" / "schemas.sql").write_text(
        "{% macro generate_schema_name(name, node) %}our_{{ name }}{% endmacro %}"
    )
    warehouse = {"type": "duckdb", "path": "hospital.duckdb", "schema": "analytics"}
    files = {
        "profiles.yml": {"host": {"target": "dev", "outputs": {"dev": warehouse}}},
        "packages.yml": {"packages": [{"git": source.as_uri(), "revision": "main"}]},
        "dbt_project.yml": {
            "name": "host",
            "profile": "host",
            "flags": {
                "send_anonymous_usage_stats": False,
                "require_ref_searches_node_package_before_root": True,
            },
            "models": {"host": {"+schema": "input"}},
            "vars": {
                "costvar": {"connector": "warehouse", "input_schema": "our_input", "seed": 7},
                **{"period_start": "2999-01-01", "coverage": "Medicare", "method": "fifo"},
            },
        },
    }
    for name, content in files.items():
        (host / name).write_text(json.dumps(content))

    def dbt(*arguments):
        program = Path(sys.executable).with_name("dbt")
        done = subprocess.run(
            [program, *arguments], cwd=host, env=ENVIRONMENT, capture_output=True, text=True
        )
        assert done.returncode == 0, (done.stdout + done.stderr)[-4000:]

    dbt("deps")
    dbt("build", "--exclude", "package:costvar")
    dbt("build", "--select", "package:costvar")

    fates = pd.read_parquet(host / "output" / "latest" / "tables" / "reconciliation.parquet")
    given = pd.read_parquet(tmp_path / "extract" / "costs.parquet").direct_cost.sum()
    assert float(fates.direct_cost.sum()) == pytest.approx(given, abs=0.005)
    assert float(fates.charges.sum()) == pytest.approx(4 * given, abs=0.005)
    assert set(fates.cost_basis) == {"estimated cost (from charges)"}
    with duckdb.connect(host / "hospital.duckdb") as connection:
        assert connection.sql("from our_marts.stay_costs").df().encounter_id.nunique() == 200
        applied = connection.sql("select coverage, method, seed from our_marts.run_settings")
        assert applied.fetchall() == [(0.5, "crossfit", 7)]
    manifest = json.loads((host / "target" / "manifest.json").read_text())
    assert "doc.costvar.__overview__" not in manifest["docs"]


def test_every_statement_of_the_version_agrees():
    stated = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert stated == costvar.__version__
    assert f'version: "{stated}"' in (ROOT / "dbt_project.yml").read_text()
    assert f"'{stated}'" in (ROOT / "macros" / "publication_plan.sql").read_text()
