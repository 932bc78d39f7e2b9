"""The report says what the tables say."""

import re

import pandas as pd
import pytest

from costvar.report import marts, wording
from reporting import Tables


@pytest.fixture
def tables(demo, tmp_path):
    return Tables(demo.latest / "tables", tmp_path / "it's [a] run")


@pytest.fixture
def earlier(demo, tmp_path):
    return Tables(demo.latest / "tables", tmp_path / "earlier")


def test_the_first_screen_gives_the_money_its_interval_and_the_share_analysed(tables):
    tables.change(
        "headline",
        """update headline set money_at_stake = 1234567, money_low = 876543, money_high = 1654321,
            total_cost = 61728350""",
    )
    tables.empty("reconciliation").change(
        "reconciliation",
        """insert into reconciliation (reason, stays, direct_cost)
            values ('scored', 3003, 9e6), ('missing_drg', 1001, 1e6)""",
    )
    page = tables.page()
    summary = page.text("summary")
    assert "1.23 million direct cost" in summary and "2% of the 61.7 million" in summary
    assert "877,000 to 1.65 million" in page.text("sureness", "</div>")
    assert "75% of stays and 90% of the cost: about 3,000 stays" in summary
    assert tables.read("practices").query("rank == 1")["exposure_name"].item() in summary
    assert "no earlier run" in summary and "Simulated data" in page.text()


def test_a_practice_with_no_saving_says_why(tables):
    first, second = tables.read("practices").sort_values("rank")["practice_id"][:2]
    nothing = "update practices set money_at_stake = 0, money_before_review = 0 where rank = 1"
    page = tables.change("practices", nothing).page()
    assert "nobody was on the costly side" in page.text(first, "</details>")
    assert "No saving is counted" not in page.text(second, "</details>")


@pytest.mark.parametrize("is_first_release", [False, True])
def test_practices_that_came_and_went_are_named(tables, earlier, is_first_release):
    new, gone = tables.read("practices").sort_values("rank").head(2).itertuples()
    earlier.change(
        "opportunities", "delete from opportunities where practice_id = ?", new.practice_id
    )
    if is_first_release:
        earlier.change("opportunities", "alter table opportunities drop column practice_id")
        (earlier.folder / "practices.parquet").unlink()
    tables.change("practices", "delete from practices where rank = 2")
    since = tables.page(earlier).text("since", "</div>")
    assert (
        f"1 new, 1 gone New: {new.exposure_name} Gone: {gone.exposure_name} The total was" in since
    )


def test_a_run_of_other_data_is_not_compared_or_quoted(tables, earlier):
    earlier.change("run_settings", "update run_settings set is_simulated = false")
    earlier.change(
        "opportunities", "update opportunities set finding_id = rank, exposure_name = 'REAL'"
    )
    page = tables.page(earlier)
    assert "not compared" in page.text("since") and "REAL" not in page.source


def test_an_accepted_finding_is_followed_after_its_use_has_gone(tables):
    finding = tables.read("practices").query("rank == 1")["practice_id"].item()
    tables.change("practices", "delete from practices where rank = 1")
    tables.change(
        "practice_trends",
        """update practice_trends set verdict = 'accepted', exposed_stays = 0, exposure_name = null,
            starts_on = (select max(month) from practice_trends) - interval 7 months
        where practice_id = ?""",
        finding,
    )
    page = tables.page()
    assert "no longer a practice" in page.text(finding, "</details>")
    trend = [row for row in page.rows("trends") if row["finding_id"] == finding]
    assert {(row["use"], row["started_months_ago"]) for row in trend} == {(0, 7)}


def test_a_drgs_figure_and_tables_match_the_marts(tables):
    page = tables.page()
    drg = page.rows("drgs")[0]
    own = f"drg_system == '{drg['system']}' and drg_code == '{drg['code']}'"

    fifths = tables.read("cost_fifths").query(own).sort_values("fifth")
    shown = pd.DataFrame(page.rows("fifths")).query("drg == 0")
    assert list(shown["width"]) == pytest.approx(list(fifths["width_mean_scaled"]), rel=0.01)
    relative_error = list(fifths["width_se"] / fifths["width_mean"])
    assert list(shown["width_error"] / shown["width"]) == pytest.approx(relative_error, rel=0.06)

    top = tables.read("feature_importance").query(f"{own} and rank == 1").iloc[0]
    swarm = page.rows("beeswarm")[0]
    size = sum(map(abs, swarm["steps"])) * swarm["step"] / len(swarm["steps"])
    assert (swarm["feature"], size) == (top.feature, pytest.approx(top.mean_abs_shap, rel=0.25))

    low = tables.read("hypotheses").query(f"{own} and side == 'low' and domain == 'order_set'")
    best = low.sort_values(["log10_p", "exposure_code"]).head(10)
    shown = pd.DataFrame(page.rows("hypotheses"))
    shown = shown.query("list == 0 and side == 'low' and domain == 'order_set'")
    assert sorted(shown["name"]) == sorted(best["exposure_name"])


def test_a_page_that_is_cut_short_says_so(tables, monkeypatch):
    for name in ("practices", "drgs", "lagged"):
        monkeypatch.setitem(marts.LIMITS, name, 1)
    tables.change("lagged_associations", "insert into lagged_associations from lagged_associations")
    page = tables.page()
    assert re.search(r"first 1 of \d+", page.text("practices"))
    assert re.search(r"first 1 of \d+", page.text("lagged"))
    assert "Only the 1 largest" in page.text("drgs") and len(page.rows("calibration")) == 1


def test_the_page_does_not_depend_on_the_order_of_rows(tables):
    before = tables.page().source
    for path in tables.folder.glob("*.parquet"):
        mart = path.stem
        tables.change(mart, f"create or replace table {mart} as from {mart} order by rowid desc")
    is_same = tables.page().source == before
    assert is_same


@pytest.mark.parametrize(
    ("word", "value", "text"),
    [
        (wording.amount, 2.5e9, "2.5 billion"),
        (wording.amount, -1230.0, f"{wording.MINUS}1,230"),
        (wording.amount, -0.01, "0"),
        (wording.number, 2e-8, "0.00000002"),
        (wording.percent, 0.997, "99.7%"),
        (wording.percent, 0.0002, "under 0.1%"),
        (wording.stays, 20, "11 to 24"),
    ],
)
def test_figures_are_worded_plainly(word, value, text):
    assert word(value) == text
