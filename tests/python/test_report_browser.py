"""The report in headless Chromium."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from reporting import Tables

HOSTILE = '=HYPERLINK("x") <script>alert(1)</script> {{ x }} <img src=x> <!-- \' \\'
NAMES = {
    "opportunities": ["exposure_name", "family_name", "evidence", "comparator", "peer_group"],
    "practices": ["exposure_name", "family_name"],
    "hypotheses": ["exposure_name"],
    "drg_models": ["drg_name"],
    "feature_importance": ["feature"],
    "shap_values": ["feature"],
    "variation": ["entity_id", "family_name"],
    "practice_use": ["entity_id"],
    "lagged_associations": ["outcome"],
}
PRACTICES = ("practice_use", "practice_trends")
LAGGED = ("lagged_associations", "lagged_paths")
DRGS = ("drg_models", "stay_costs", "shap_values", "feature_importance", "cost_fifths")


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("there is no chromium on PATH")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def tables(demo, tmp_path):
    return Tables(demo.latest / "tables", tmp_path / "tables")


@contextmanager
def opened(browser, page, width=1366):
    """The page, with every visible chart drawn. It must log, fetch and pop up nothing."""
    tab, troubles = browser.new_page(viewport={"width": width, "height": 768}), []
    tab.on("console", lambda message: troubles.append(message.text))
    tab.on("pageerror", troubles.append)
    tab.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
    tab.on("request", lambda ask: ask.url == page.path.as_uri() or troubles.append(ask.url))
    tab.goto(page.path.as_uri())
    settle(tab)
    yield tab
    settle(tab)
    assert troubles == []
    assert tab.evaluate("document.documentElement.scrollWidth") == width
    assert not {"None", "null", "undefined", "NaN"} & set(words(tab).replace("None of", "").split())
    tab.close()


def settle(tab):
    tab.evaluate("drawStale(), drawing")


def words(tab):
    return " ".join(tab.inner_text("body").split())


def marks(tab, chart, kind="symbol"):
    return tab.locator(f"[data-chart={chart}] .mark-{kind}.role-mark path").count()


def test_every_chart_is_drawn_and_the_summary_fits_a_laptop(browser, tables):
    with opened(browser, tables.page()) as tab:
        for part in ("#headline", ".bars", "#sureness", "#since", "#analysed"):
            expect(tab.locator(part)).to_be_in_viewport(ratio=1)
        for chart in ("use", "useTrend", "costTrend", "variation", "fifths", "phewas", "paths"):
            assert marks(tab, chart) > 2, chart
        assert marks(tab, "calibration") > 100 and marks(tab, "calibration", "line") == 2
        assert marks(tab, "beeswarm") > 500

        link = tab.locator(".bars a").nth(2)
        link.click()
        expect(
            tab.locator(f"{link.get_attribute('href')} [data-chart=useTrend] svg")
        ).to_be_visible()


def test_a_drg_is_found_by_search_on_a_phone(browser, tables):
    page = tables.page()
    drgs = page.rows("drgs")
    with opened(browser, page, width=375) as tab:
        before = tab.inner_html("[data-chart=beeswarm]")
        tab.fill("#drg-search", f"{drgs[9]['system']} {drgs[9]['code']}".lower())
        expect(tab.locator("#drg-name")).to_contain_text(drgs[9]["name"])
        settle(tab)
        assert marks(tab, "beeswarm") > 100 and tab.inner_html("[data-chart=beeswarm]") != before

        tab.select_option("#drg-domain", "order_set")
        assert (
            tab.locator("#drg-tables td:first-child small").all_inner_texts() == ["order set"] * 20
        )

        tab.fill("#drg-search", f"{drgs[-1]['system']} {drgs[-1]['code']}")
        expect(tab.locator("#drg-status")).to_contain_text("Under 11 stays")
        expect(tab.locator("#drg-figure")).to_be_hidden()
        tab.fill("#drg-search", "no such thing")
        expect(tab.locator("#drg-matches")).to_have_text("No DRG matches.")


def test_the_inputs_text_stays_text(browser, tables):
    for mart, columns in NAMES.items():
        changes = ", ".join(f"{column} = $1 || {column}" for column in columns)
        tables.change(mart, f"update {mart} set {changes}", HOSTILE)
    tables.change("run_settings", "update run_settings set provider_names = true")
    with opened(browser, tables.page()) as tab:
        for part in (".bars", "#practices", "#drg-name", "#drg-tables", "#hospital-tables"):
            assert HOSTILE in tab.text_content(part), part
        for chart in ("use", "beeswarm", "variation"):
            assert '=HYPERLINK("x") <script>' in tab.text_content(f"[data-chart={chart}]")
        tab.locator("[data-chart=use] .mark-symbol path").first.hover()
        expect(tab.locator("#vg-tooltip-element")).to_contain_text(HOSTILE)
        assert (tab.locator("script").count(), tab.locator("img").count()) == (3, 0)


def test_the_browser_runs_no_script_but_the_pages_own(browser, tables):
    page = tables.page()
    with page.path.open("a") as file:
        file.write("<script>document.title = 'changed'</script>")
    tab = browser.new_page()
    tab.goto(page.path.as_uri())
    assert tab.title() == "Simulated: Cost variation report"
    tab.close()


def test_bed_days_with_no_dates_and_no_practice(browser, tables):
    tables.empty(*PRACTICES, *LAGGED, "variation", "hypotheses", "calibration_curves", *DRGS[2:])
    tables.empty("practices")
    tables.change("headline", "update headline set money_at_stake = 0, first_month = null")
    tables.change("run_settings", "update run_settings set cost_basis = 'bed-days'")
    with opened(browser, tables.page()) as tab:
        expect(tab.locator("header")).to_contain_text("Cost here means bed-days")
        assert "For all stays in the input No saving is supported".lower() in words(tab).lower()


def test_practices_whose_details_are_all_unknown(browser, tables):
    known = "^(finding_id|kind|rank|evidence|money_.*|.*_name|excess_cost_per_stay)$"
    unknown = tables.read("opportunities").filter(regex=f"^(?!{known})").columns
    changes = ", ".join(f"{column} = null" for column in unknown)
    tables.change("opportunities", f"update opportunities set {changes}").empty(*PRACTICES)
    with opened(browser, tables.page()) as tab:
        assert "Too few events to tell" in words(tab) and "Too few stays to show" in words(tab)


def test_a_panel_alone(browser, tables):
    tables.empty("practices")
    tables.empty(*PRACTICES, *DRGS, "opportunities", "variation", "hypotheses", "reconciliation")
    with opened(browser, tables.page()) as tab:
        assert "The input holds no stays" in words(tab) and marks(tab, "paths") > 10
        assert tab.locator("section").count() == 3
