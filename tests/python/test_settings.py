import duckdb
import pytest
import yaml

import costvar
from building import ROOT, build
from costvar import cli
from input_files import bare, write

PROJECT = yaml.safe_load((ROOT / "dbt_project.yml").read_text())


@pytest.mark.parametrize(
    ("settings", "sentence"),
    [
        ({"coverage": 1.5}, "The var coverage must be a share between 0 and 1"),
        ({"method": "magic"}, "The var method must be one of crossfit, paper, not 'magic'"),
        ({"period_end": "2023-02-29"}, "The var period_end must be a date"),
        ({"covrage": 0.8}, "There is no var named 'covrage'"),
    ],
)
def test_a_bad_var_stops_the_build_before_anything_is_made(tmp_path, settings, sentence):
    run = build(tmp_path, passes=False, **settings)
    assert sentence in run.log
    assert "Traceback" not in run.log
    assert not run.database.exists()


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        (["--vars", "{connector: sparks}"], "not 'sparks'"),
        (["--verdicts-only"], "needs a whole build first"),
    ],
)
def test_the_command_names_what_dbt_would_not(tmp_path, monkeypatch, capsys, arguments, sentence):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cli.disk, "create_files_private", lambda: None)
    assert cli.main(["build", *arguments]) == 1
    assert sentence in capsys.readouterr().err


def test_an_empty_build_passes_over_an_older_warehouse_and_publishes_nothing(tmp_path):
    with duckdb.connect(tmp_path / "costvar.duckdb") as warehouse:
        warehouse.execute("create schema costvar_work")
        warehouse.execute("create table costvar_work.finding_reasons (older_column int)")
    run = build(tmp_path, "--empty", input_dir=write(tmp_path / "input", **bare()))
    assert "Not published" in run.log and not run.latest.exists()


def test_run_settings_records_every_var_as_applied(demo):
    (row,) = demo.sql("select * from marts.run_settings").to_dict("records")
    assert set(PROJECT["vars"]) <= set(row)
    assert (row["method"], row["coverage"], row["min_drg_stays"]) == ("crossfit", 0.5, 50)
    assert row["primary_drg_system"] == "APR-DRG"
    assert row["costvar_version"] == costvar.__version__ == PROJECT["version"]
