"""The report says what the tables say."""

import re

import pandas as pd
import pytest

from costvar.cli.summary import summarise
from costvar.report import marts, wording
from reporting import Page, Tables, labels, published


@pytest.fixture
def tables(demo, tmp_path):
    return Tables(demo.latest / "tables", tmp_path / "it's [a] run")


@pytest.fixture
def earlier(demo, tmp_path):
    return Tables(demo.latest / "tables", tmp_path / "earlier")


def test_the_first_screen_gives_the_money_its_interval_and_the_share_analysed(demo, tmp_path):
    tables = Tables(demo.latest / "tables", tmp_path / "tables")
    tables.change(
        "headline",
        """update headline set money_at_stake = 1234567, money_low = 876543, money_high = 1654321,
            total_cost = 61728350""",
    )
    tables.empty("reconciliation").change(
        "reconciliation",
        """insert into reconciliation (reason, stays, direct_cost)
            values ('scored', 3003, 9e6), ('missing_drg', 1001, 1e6),
                ('outpatient_or_observation', 9000, 5e6), ('outside_period', 700, 5e6),
                ('merged_into_stay', 300, 0)""",
    )
    page = tables.page()
    summary = page.text("overview")
    assert "1.23 million direct cost" in summary and "2% of the 61.7 million" in summary
    assert "877,000 to 1.65 million" in page.text("sureness", "</div>")
    assert "75% of stays and 90% of the cost: about 3,000 stays" in summary
    assert "Analysed 3,000 9 million 45% Outpatient" in page.text("fates")
    assert re.search("scored: 3,003 of 4,004\nOther encounters .*: 10,000\n", summarise(tmp_path))
    assert tables.read("practices").query("rank == 1")["exposure_name"].item() in summary
    assert (
        "Adding verdicts alone makes no new analysis" in summary and "Simulated data" in page.text()
    )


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


def test_each_practice_lists_its_costliest_owner_and_accounts_for_the_rest(demo):
    page, names = Page(demo.latest / "report.html"), labels(demo)
    entities, uses = page.rows("entities"), pd.DataFrame(page.rows("uses"))
    left_out = pd.DataFrame(page.rows("left_out")).set_index(["practice", "level"])
    owners = published(demo, "practice_use").query("is_attributed and entity_id != 'unknown'")
    owners = owners[owners["ratio"].notna() | (owners["money_at_stake"] > 0)]
    hidden = 0
    for practice in filter(lambda each: each["money"], page.rows("practices")):
        rows = owners[owners["practice_id"] == practice["id"]]
        true = rows.groupby("entity_id")[["money_at_stake", "all_stays"]].sum()
        level, shown = rows["level"].iloc[0], uses[uses["practice"] == practice["practice"]]
        shown = shown[[entities[at]["level"] == level for at in shown["entity"]]]
        costliest = true["money_at_stake"].idxmax()
        assert names.get(costliest, costliest) in {entities[at]["label"] for at in shown["entity"]}
        rest = left_out.loc[practice["practice"], level]
        assert len(shown) + rest["few"] == len(true)
        total = shown["money"].sum() + rest["money"] + rest["unnamed_money"]
        assert total == pytest.approx(practice["money"], rel=0.05)
        hidden += rest["few"]
    assert hidden


def test_variations_row_for_all_families_and_the_scorecards_add_up_to_the_stays(demo):
    stays = published(demo, "stay_costs").query("is_primary_system").astype({"direct_cost": float})
    true = stays.groupby("provider_id")[["direct_cost", "days"]].sum()
    wholes = published(demo, "variation").query("level == 'provider' and is_all_families")
    shown = wholes.set_index("entity_id").loc[true.index, ["observed_cost", "observed_days"]]
    assert shown.to_numpy() == pytest.approx(true.to_numpy())
    assert set(wholes["first_month"]) == {stays["discharge_month"].min()}
    assert set(wholes["last_month"]) == {stays["discharge_month"].max()}
    assert wholes["excess_cost"].corr(wholes["cost_ratio"]) > 0.7

    cards = published(demo, "scorecards").query("measure == 'cost'")
    levels = cards.groupby(["facility_id", "part"])[["observed", "expected"]].sum()
    assert list(levels["expected"]) == pytest.approx(list(levels["observed"]))
    whole = stays.query("not is_cut_short")
    capped = whole["direct_cost"].clip(upper=5 * whole["expected_cost"])
    true = capped.groupby(whole["provider_id"]).sum()
    assert list(cards.groupby("provider_id")["observed"].sum()) == pytest.approx(list(true))


def test_a_drgs_figure_and_tables_match_the_marts(tables, demo):
    page = Page(demo.latest / "report.html")
    drg = page.rows("drgs")[0]
    own = f"drg_system == '{drg['system']}' and drg_code == '{drg['code']}'"

    fifths = tables.read("cost_fifths").query(own).sort_values("fifth")
    shown = pd.DataFrame(page.rows("fifths")).query("drg == 0")
    assert list(shown["width"]) == pytest.approx(list(fifths["width_mean_scaled"]), rel=0.01)
    relative_error = list(fifths["width_se"] / fifths["width_mean"])
    assert list(shown["width_error"] / shown["width"]) == pytest.approx(relative_error, rel=0.06)

    top = tables.read("feature_importance").query(f"{own} and rank == 1").iloc[0]
    swarm = page.rows("beeswarm")[0]
    size = sum(abs(dot // 6) for dot in swarm["dots"]) * swarm["step"] / len(swarm["dots"])
    assert (swarm["feature"], size) == (top.feature, pytest.approx(top.mean_abs_shap, rel=0.25))

    low = tables.read("hypotheses").query(f"{own} and side == 'low' and domain == 'order_set'")
    is_small = low.filter(like="exposed").isin(range(1, 11)).any(axis=1)
    low = low[(low["p_value"] < 0.05) | ~is_small]
    best = low.sort_values(["log10_p", "exposure_code"]).head(10)
    shown = pd.DataFrame(page.rows("hypotheses"))
    shown = shown.query("list == 0 and side == 'low' and domain == 'order_set'")
    assert sorted(shown["name"]) == sorted(best["exposure_name"])


def test_a_page_that_is_cut_short_says_so(tables, monkeypatch):
    for name in ("practices", "entities", "drgs", "lagged"):
        monkeypatch.setitem(marts.LIMITS, name, 1)
    tables.change("lagged_associations", "insert into lagged_associations from lagged_associations")
    page = tables.page()
    assert "These are the first 1 of" in page.text("time")
    assert len(page.rows("calibration")) == 1 and len(page.rows("uses")) <= 3
    assert page.data["totals"]["practices"] > len(page.rows("practices")) == 1
    assert any(row["cut"] and row["money"] for row in page.rows("left_out"))


def test_no_page_depends_on_the_order_of_rows(tables):
    def pages():
        packets = sorted(tables.packets().rglob("*.html"))
        return [tables.page().source, *(path.read_text() for path in packets)]

    before = pages()
    for path in tables.folder.glob("*.parquet"):
        mart = path.stem
        tables.change(mart, f"create or replace table {mart} as from {mart} order by rowid desc")
    is_same = pages() == before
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
        (wording.gap, 0.857, f"{wording.MINUS}14%"),
        (wording.gap, 1.001, "0%"),
        (wording.stays, 20, "11 to 24"),
    ],
)
def test_figures_are_worded_plainly(word, value, text):
    assert word(value) == text
