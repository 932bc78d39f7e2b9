"""The demo's two initiatives through a whole build, and each status through its SQL."""

import duckdb
import pandas as pd
import pytest

from building import ROOT
from costvar.cli.summary import summarise
from costvar.demo import write_hospital
from costvar.savings import store
from reporting import Tables


def test_one_initiative_worked_and_one_did_not(demo, tmp_path):
    write_hospital(tmp_path, density=1)
    total = f"select sum(direct_cost)::double from '{tmp_path}/costs.parquet'"
    truth = (
        duckdb.sql(total).fetchall()[0][0]
        - demo.sql("select sum(direct_cost) from marts.reconciliation").iloc[0, 0]
    )
    worked, failed = demo.sql("from marts.initiatives order by saving desc").itertuples()
    assert (worked.status, failed.status) == ("on_track", "no_change")
    assert worked.saving == pytest.approx(truth, rel=0.2)
    assert (
        worked.saving_low < truth < worked.saving_high
        and failed.saving_low < 0 < failed.saving_high
    )
    stake = demo.sql(
        f"from marts.practices where practice_id = '{failed.finding_id}'"
    ).money_at_stake
    assert (worked.yearly_goal, failed.yearly_goal) == pytest.approx(
        (60_000, stake.item()), abs=0.01
    )


def test_months_shares_and_stored_baselines_agree_with_the_totals(demo):
    totals = demo.sql("from marts.initiatives").set_index("finding_id").saving.sort_index()
    months = demo.sql("from marts.realised_savings order by all").groupby("finding_id")
    shares = demo.sql("from marts.saving_shares").pivot_table(
        "saving", "finding_id", "level", "sum"
    )
    stored = store.read(demo.folder / "output/baselines/demo", totals.index)
    kept = pd.Series(
        {name: sum(m.saving for m in each.months.values()) for name, each in stored.items()}
    )
    for sums in (months.saving.sum(), months.cumulative_saving.last(), kept, *shares.to_numpy().T):
        assert list(sums) == pytest.approx(totals.tolist(), abs=0.5)


@pytest.mark.parametrize(
    ("figures", "months", "status"),
    [
        ("false as is_slipping", "month < '2025-03-01'", "too_early"),
        ("1e6 as money_at_stake", "true", "behind"),
        ("true as is_slipping", "true", "slipping"),
        ("2 * death_before as death_after", "month < '2025-03-01'", "quality_concern"),
        ("'few_months' as obstacle", "false", "short_baseline"),
    ],
)
def test_the_status_follows_the_figures(demo, figures, months, status):
    query = demo.compiled("initiatives")
    for schema, table, columns, rows in [
        ("costvar_work", "initiative_figures", f"* replace ({figures})", "true"),
        ("costvar_work", "stg_verdicts", "* replace (null::double as target)", "true"),
        ("marts", "realised_savings", "*", months),
    ]:
        view = f"(select {columns} from {schema}.{table} where {rows})"
        query = query.replace(f'"costvar"."{schema}"."{table}"', view)
    found = demo.sql(query).query("exposure_name == 'Transthoracic echocardiogram'").iloc[0]
    assert found.status == status and pd.isna(found.saving) == (status == "short_baseline")


def test_a_saving_that_is_only_estimated_is_called_so(demo, tmp_path):
    tables = Tables(demo.latest / "tables", tmp_path / "tables")
    assert "not seen in cost lines" not in summarise(tmp_path)
    tables.change("headline", "update headline set estimated_saved = 4320")
    assert "estimated, not seen in cost lines: 4,320" in summarise(tmp_path)
    assert "4,320 is not seen in cost lines" in tables.page().markup


def test_the_tutorial_accepts_the_practice_that_worked(demo):
    worked = demo.sql("from marts.initiatives where status = 'on_track'").iloc[0]
    tutorial = (ROOT / "docs/tutorial.md").read_text()
    assert f"{worked.finding_id},accepted" in tutorial and worked.exposure_name in tutorial
