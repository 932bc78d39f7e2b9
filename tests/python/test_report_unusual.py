"""The report in Chromium, for input that is hostile, thin or absent."""

import re

import pytest

from browsing import reading
from costvar.cli.summary import summarise
from reporting import HOSTILE, SAVINGS, Tables

NAMES = {
    "opportunities": ["exposure_name", "family_name", "evidence", "comparator"],
    "practices": ["exposure_name", "family_name"],
    "hypotheses": ["exposure_name"],
    "drg_models": ["drg_name"],
    "feature_importance": ["feature"],
    "shap_values": ["feature"],
    "variation": ["entity_id", "family_name"],
    "practice_use": ["entity_id"],
    "scorecards": ["facility_id", "service_line", "provider_id"],
    "initiatives": ["exposure_name", "owner"],
    "saving_shares": ["entity_id"],
    "lagged_associations": ["panel_id", "outcome"],
}
DRGS = ("drg_models", "stay_costs", "shap_values", "feature_importance", "cost_fifths")


@pytest.fixture
def tables(demo, tmp_path):
    return Tables(demo.latest / "tables", tmp_path / "tables")


def test_the_inputs_text_stays_text_in_every_view_and_address(browser, tables):
    for mart, columns in NAMES.items():
        changes = ", ".join(f"{column} = $1 || {column}" for column in columns)
        tables.change(mart, f"update {mart} set {changes}", HOSTILE)
    tables.change("run_settings", "update run_settings set provider_names = true")
    with reading(browser, tables.page().path) as reader:
        tab = reader.tab
        for view in ("overview", "practices", "savings", "who", "drgs", "hypotheses"):
            reader.go(view).follow(tab.locator("section:visible td a"))
            assert reader.words("#view h1").startswith(HOSTILE), view
        tab.locator("[data-chart=beeswarm]").press("Home")
        assert reader.words("[data-chart=beeswarm] .readout").startswith(HOSTILE)
        assert HOSTILE in reader.go("time").words()
        tab.select_option("#scope", label=f"{HOSTILE}Orthopedics")
        assert reader.go("overview", within=tab.input_value("#scope")).words("#view h1") == (
            f"{HOSTILE}Orthopedics"
        )
        tab.fill("#search", HOSTILE)
        reader.follow(reader.card("Drugs, supplies").locator("a"))
        assert reader.words("#view h1").startswith(HOSTILE)
        assert (tab.locator("script").count(), tab.locator("img").count()) == (3, 0)


def test_no_other_script_runs_and_without_any_the_main_findings_read(browser, demo, tmp_path):
    page = tmp_path / "report.html"
    whole = (demo.latest / "report.html").read_text()
    page.write_text(whole + "<script>document.title = 'changed'</script>")
    tab = browser.new_page()
    tab.goto(page.as_uri())
    assert tab.title() == "Simulated: Cost variation report"
    tab.close()
    with reading(browser, page, java_script_enabled=False) as reader:
        for words in ("not a budget cut", "Nuclear stress test", "Notes on the data"):
            assert words in reader.words()


def test_a_source_with_no_orders_or_dates_says_so_and_then_what_was_found(browser, tables):
    tables.without_orders().empty("hypotheses", "calibration_curves", *DRGS[2:])
    tables.change("run_settings", "update run_settings set cost_basis = 'total cost'")
    tables.change(
        "variation",
        """update variation set excess_days = 1234,
            days_outlier = if(entity_id = 'Facility 2', 'high', 'none')""",
    )
    tables.change(
        "data_quality",
        """insert into data_quality (check_name, table_name, column_name, detail, action)
        values ('too_small_for_a_panel', 'encounters', 'provider_id', 'It needs 8.', 'None.')""",
    )
    why = "no orders or itemised costs, so practices could not be sought"
    found = "1 of 3 facilities kept patients clearly longer than expected, by 1,230 days"
    summary = summarise(tables.folder.parent)
    assert why in summary and found in summary and "interval" not in summary
    assert "Changes over time could not be sought" in summary
    with reading(browser, tables.page().path) as reader:
        assert "Cost here means total cost" in reader.words("body")
        assert why in reader.words("#headline") and found in reader.words("#found")
        assert why in reader.follow(reader.tab.locator("#found td a")).words()
        assert why in reader.go("practices").words()
        assert why in reader.go("savings").words()
        assert "nothing to compare" in reader.go("hypotheses").words()
        words = reader.go("time").words()
        assert "that needs dates of discharge" in words and "found no" not in words
        assert "No early fact moves" in reader.go("drg", "APR-DRG", "720").words()


def test_a_practice_with_no_saving_or_no_details_says_why(browser, tables):
    ids = list(tables.read("practices").sort_values("rank")["practice_id"])
    known = "^(finding_id|practice_id|kind|rank|evidence|money_.*|.*_name|excess_cost_per_stay)$"
    unknown = tables.read("opportunities").filter(regex=f"^(?!{known})").columns
    changes = ", ".join(f"{column} = null" for column in unknown)
    tables.change("opportunities", f"update opportunities set {changes}").empty("practice_use")
    tables.change("practice_trends", "delete from practice_trends where practice_id <> ?", ids[2])
    tables.change(
        "practices",
        """update practices set money_at_stake = 0, money_before_review = 5000 * (rank - 1),
            verdict = if(rank = 2, 'rejected', null) where rank < 3;
        delete from practices where rank = 3""",
    )
    with reading(browser, tables.page().path) as reader:
        words = reader.go("practice", ids[0]).words()
        assert "nobody was on the costly side" in words and "Too few events to tell" in words
        assert "no trend to show" in words and "No provider had 11 or more" in words
        assert "rejected it, so its 5,000 is left out" in reader.go("practice", ids[1]).words()
        assert "no longer a practice" in reader.go("practice", ids[2]).words()
        assert len(reader.points("trend")) > 2


def test_a_rejected_practice_is_held_against_no_one(browser, tables):
    tables.change("practices", "update practices set verdict = 'rejected' where rank > 1")
    kept = tables.read("practices").query("rank == 1").iloc[0]
    with reading(browser, tables.page().path) as reader:
        reader.go("practice", kept.practice_id).follow(reader.tab.locator("#view .name a"))
        [row] = reader.rows(reader.card("What they do differently"))
        assert row.startswith(kept.exposure_name)


def test_a_restated_a_harmful_and_an_unmeasured_initiative_say_so(browser, tables):
    harmful, unmeasured = tables.read("initiatives")["finding_id"]
    for mart in SAVINGS[1:]:
        tables.change(mart, f"delete from {mart} where finding_id = ?", unmeasured)
    figures = tables.read("initiatives").select_dtypes("float").columns
    blank = ", ".join(f"{column} = null" for column in figures)
    tables.change(
        "initiatives",
        f"""update initiatives set {blank}, status = 'too_early', stays = 0, months = 0
        where finding_id = '{unmeasured}';
        update initiatives set status = 'quality_concern', earlier_saving = 4321,
            death_after = 4 / stays, death_finding = 'higher', restated_because = 'Late.',
            following_saving = -900, substitutes = 'Saline'
        where finding_id = '{harmful}'""",
    )
    tables.change(
        "realised_savings",
        """update realised_savings set saving = 250, earlier_saving = 777,
            restated_because = 'Late.' where month(month) in (3, 4);
        update realised_savings set stays = 4 where month(month) = 4;
        update realised_savings set catch_up = 1500 where month(month) = 5;
        update realised_savings set actual_cost = -2000 where month(month) > 9""",
    )
    tables.change(
        "saving_shares", "update saving_shares set saving = -9e5 where entity_id = 'Facility 2'"
    )
    with reading(browser, tables.page().path) as reader:
        assert "Too early to tell: 1 Concern about quality: 1" in reader.words("#saved")
        words = reader.go("initiative", harmful).words()
        assert "Before a correction, the saving was 4,320. Late." in words
        assert words.count("Late. 777 250") == 1 and "fewer than 11 stays has no figure" in words
        assert "Used more in its place: Saline." in words and "an added cost of 900" in words
        assert re.search(r"May 20\d\d includes 1,500 from earlier months", words)
        assert "net cost is below zero" in words
        assert "\N{MINUS SIGN}2,000 a month" in " ".join(reader.points("baseline"))
        loss = reader.card("By facility").locator("tbody tr").first
        assert "Facility 2" in loss.inner_text() and loss.locator(".loss").count() == 1
        assert re.search(r"Deaths per 100 stays [\d.]+ few Higher", words)
        words = reader.go("initiative", unmeasured).words()
        assert "There is no baseline" in words and "Saved so far" not in words


def test_a_panel_alone(browser, tables):
    tables.without_orders().empty(*DRGS, "opportunities", "variation", "scorecards")
    tables.empty("hypotheses", "reconciliation")
    tables.change(
        "lagged_associations",
        """insert into lagged_associations (panel_id, rank, outcome, feature_names, directions,
            confirmed, p_value, effect, high_entities, low_entities, onset_period)
        values ('wards', 1, 'falls', ['rails'], ['low'], true, 0.01, 1.5, 4, 43, '2031-05-06')""",
    )
    with reading(browser, tables.page().path) as reader:
        assert "The input holds no stays" in reader.words()
        words = reader.go("time").words()
        assert "Falls rose from May 2031 Under 11 members of the panel wards were low on" in words
        assert "by 1.5 in its own units, against the other 40" in words
    pair = "feature_names = ['rails', 'mats'], directions = ['mixed', 'mixed'], are_alike = false"
    tables.change("lagged_associations", f"update lagged_associations set {pair}")
    with reading(browser, tables.page().path) as reader:
        assert "high on one and low on the other of rails and mats." in reader.go("time").words()
