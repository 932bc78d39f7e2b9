"""What a reader can do with the demo's report, in headless Chromium."""

import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from browsing import printed_pages, reading
from costvar.cli.summary import summarise
from reporting import labels, published


@pytest.fixture(scope="module")
def opened(browser, demo):
    with reading(browser, demo.latest / "report.html") as reader:
        yield reader


@pytest.fixture
def reader(opened):
    return opened.go("overview")


@pytest.fixture(scope="module")
def practices(demo):
    return published(demo, "practices").set_index("exposure_name")


def figure(text):
    return float(text.replace(",", "").replace("\N{MINUS SIGN}", "-"))


def test_the_first_screen_fits_a_laptop_and_is_no_budget_cut(reader, demo):
    for part in ("#headline", "#largest table", "#sureness", "#saved"):
        expect(reader.tab.locator(part)).to_be_in_viewport(ratio=1)
    variable = re.search(r"not a budget cut. Only the variable part, ([\d,]+),", reader.words())
    true = published(demo, "headline")["variable_money"].item()
    assert figure(variable[1]) == pytest.approx(true, rel=0.005)


def test_what_was_saved_stands_beside_what_is_at_stake_and_leads_to_its_chart(reader, demo):
    saved = published(demo, "headline")["saved_so_far"].item()
    assert figure(reader.words("#saved .huge")) == pytest.approx(saved, rel=0.005)
    assert f"Saved so far: {saved:,.0f} (95%" in summarise(demo.latest)

    best = published(demo, "initiatives").nlargest(1, "saving").iloc[0]
    reader.follow(reader.tab.locator("#saved a")).follow(reader.tab.locator("#view .name a"))
    assert reader.tab.url.endswith(f"#initiative/{best.finding_id}")
    assert f"{best.exposure_name} On track" in reader.words()
    assert f"Progress {100 * best.progress:.0f}%" in reader.words()
    months = pd.concat(published(demo, mart) for mart in ("baseline_months", "realised_savings"))
    true = months.query("finding_id == @best.finding_id").sort_values("month")
    read = [re.findall(r"(?:: |of )([\d,]+)", point) for point in reader.points("baseline")]
    shown = [figure(text) for pair in read for text in pair]
    assert shown == pytest.approx(list(true[["actual_cost", "baseline_cost"]].stack()), rel=0.006)
    parts = [figure(row.split()[-1]) for row in reader.rows(reader.card("By facility"))]
    assert sum(parts) == pytest.approx(best.saving, rel=0.05)


def test_a_practice_lists_its_heaviest_user_first_though_a_year_has_few_stays(
    reader, demo, practices
):
    practice = practices.loc["Nuclear stress test, inpatient", "practice_id"]
    uses = published(demo, "practice_use").query("practice_id == @practice and is_attributed")
    assert (uses["stays"] <= 10).mean() > 0.5
    rows = reader.go("practice", practice).rows(reader.card("Use by provider"))
    assert len(rows) == (uses["all_stays"] > 10).sum() > 8
    assert labels(demo)[uses.nlargest(1, "ratio")["entity_id"].item()] in " ".join(rows[:2])


def test_a_trend_has_each_true_share_or_a_gap_and_is_read_by_keyboard(reader, demo, practices):
    practice = practices.loc["Tolvaptan tablet", "practice_id"]
    months = published(demo, "practice_trends").query("practice_id == @practice")
    quarter = pd.to_datetime(months["month"]).dt.to_period("Q").dt.strftime("%Y Q%q")
    true = months.groupby(quarter)[["stays", "exposed_stays"]].sum()
    shown = true.query("exposed_stays > 10 and stays - exposed_stays > 10")
    read = dict(point.split(": ") for point in reader.go("practice", practice).points("trend"))
    assert list(read) == list(shown.index)
    shares = [figure(words.split("%")[0]) for words in read.values()]
    assert shares == pytest.approx(list(shown.eval("100 * exposed_stays / stays")), abs=0.51)
    assert f"{len(true) - len(shown)} of {len(true)} quarters" in reader.words()


def test_a_practice_that_adds_readmissions_warns_of_its_users(reader, practices):
    reader.go("practice", practices.loc["Heart failure rapid discharge", "practice_id"])
    assert "no saving. Stays with it cost less, but had more readmissions" in reader.words()
    warned = reader.card("Use by provider").locator("tr:has(.range.concern)").all_inner_texts()
    assert warned and all("worse outcomes" in row and "\N{MINUS SIGN}" not in row for row in warned)


def test_a_price_shows_what_each_facility_pays(reader, demo, practices):
    practice = practices.loc["Drug-eluting stent", "practice_id"]
    months = published(demo, "practice_trends").query("practice_id == @practice")
    year = months[months["month"] >= published(demo, "headline")["first_month"].item()]
    prices = (
        year.groupby("facility_id")[["item_cost", "quantity"]].sum().eval("item_cost / quantity")
    )
    words = reader.go("practice", practice).words()
    shown = [figure(re.search(rf"{end} price ([\d,]+)", words)[1]) for end in ("Highest", "Lowest")]
    assert shown == pytest.approx([prices.max(), prices.min()], rel=0.005)


def test_no_effect_on_cost_lists_only_ranges_that_hold_zero(reader):
    reader.go("practices").follow(reader.tab.get_by_role("link", name="No effect on cost"))
    ranges = reader.tab.locator("#view td.figure small").all_inner_texts()
    ends = [[figure(end) for end in words.split(" to ")] for words in ranges]
    assert len(ends) > 8 and all(low <= 0 <= high for low, high in ends)


def test_a_name_is_looked_up_and_no_match_shows_nothing_else(reader):
    reader.tab.locator("#search").press_sequentially("vancomycin")
    assert "Vancomycin capsule Medication The data cannot tell" in reader.words()
    assert "Vancomycin IV Medication Part of the practice MRSA antibiotic" in reader.words()
    reader.follow(reader.tab.get_by_role("link", name="Vancomycin capsule"))
    assert "What would settle it: More stays" in reader.words()
    reader.tab.go_back()
    expect(reader.tab.locator("#search")).to_have_value("vancomycin")
    for name, found in (("orthopedics", "Orthopedics Service"), ("apr 720", "Sepsis APR-DRG 720")):
        reader.tab.fill("#search", name)
        assert found in reader.words()
    reader.tab.fill("#search", "no such thing")
    assert "Nothing has that name" in reader.words() and not reader.tab.locator("#view a").count()


@pytest.mark.parametrize(
    ("level", "column", "name"),
    [("service", "service_line", "Orthopedics"), ("facility", "facility_id", "Facility 3")],
)
def test_every_view_is_narrowed_to_one_place(reader, demo, level, column, name):
    cards = published(demo, "scorecards").query(f"{column} == @name")
    stakes = cards.query("measure == 'money_at_stake'").groupby("part")["observed"].sum()
    reader.tab.select_option("#scope", label=name)
    shown = re.search(r"At stake ([\d,]+)", reader.settle().words())[1]
    assert figure(shown) == pytest.approx(stakes.sum(), rel=0.005)

    tabs = reader.tab.locator("nav")
    reader.follow(tabs.get_by_text("Practices")).follow(reader.tab.locator("#view .name a"))
    assert f"#practice/{stakes.idxmax()}?{level}=" in reader.tab.url
    assert f"At stake in {name}" in reader.words()

    reader.follow(tabs.get_by_text("Who differs")).follow(reader.tab.get_by_text("All providers"))
    stays = cards.query("measure == 'expected_cost'").groupby("provider_id")["stays"].sum()
    listed = {" ".join(row.split()[:2]) for row in reader.rows(reader.tab.locator("#view"))}
    known = labels(demo)
    assert {known[id] for id in stays.index[stays > 10] if id in known} <= listed
    assert not {known[id] for id in known.keys() - set(cards["provider_id"])} & listed

    drgs = published(demo, "stay_costs").query(f"is_primary_system and {column} == @name")
    rows = reader.follow(tabs.get_by_text("DRGs")).rows(reader.tab.locator("#view"))
    assert len(rows) == (drgs["drg_code"].value_counts() > 10).sum()
    assert "cannot be narrowed" in reader.follow(tabs.get_by_text("Data")).words()


def test_who_differs_reaches_everyone_and_leads_to_what_they_do(reader, demo):
    true = published(demo, "variation").query("level == 'provider' and cost_outlier != 'none'")
    rows = reader.go("who").rows(reader.card("Providers"))
    assert len(rows) == len(true)
    lowest = true.query("is_all_families").nsmallest(1, "cost_ratio")["entity_id"].item()
    cheapest = reader.card("Providers").locator("table").nth(1).locator("tbody tr").first
    assert labels(demo)[lowest] in cheapest.inner_text()

    reader.follow(reader.card("Providers").locator(".name a"))
    provider = reader.words("#view h1")
    reader.follow(reader.card("What they do differently").locator(".name a"))
    assert any(provider in row for row in reader.rows(reader.card("by provider")))


def test_a_hypothesis_leads_to_its_drg_which_is_reloaded_printed_and_left(reader):
    link = reader.go("hypotheses").tab.locator("#view td a").first
    title = link.inner_text()
    reader.follow(link).tab.reload()
    assert title.endswith(reader.settle().words("#view h1"))
    for chart, least in (("calibration", 20), ("beeswarm", 100), ("fifths", 14)):
        assert reader.tab.locator(f"[data-chart={chart}] .mark-symbol path").count() > least
    assert printed_pages(reader.tab) <= 3
    reader.tab.go_back()
    expect(reader.tab.locator("#view h1")).to_have_text("Hypotheses")


def test_every_practice_and_drg_has_an_address_and_a_practice_prints_alone(reader, demo, practices):
    drgs = published(demo, "drg_models").query("is_primary_system")
    assert len(reader.go("drgs").rows(reader.tab.locator("#view"))) == len(drgs)
    assert len(reader.go("practices").rows(reader.tab.locator("#view .card").first)) == len(
        practices
    )
    last = practices.nlargest(1, "rank")
    assert last.index.item() in reader.go("practice", last["practice_id"].item()).words("#view h1")
    reader.go("practice", practices.query("rank == 1")["practice_id"].item())
    assert printed_pages(reader.tab) <= 2
    for nowhere in (("practice", "gone"), ("constructor",), ("who", "constructor")):
        assert "no such page" in reader.go(*nowhere).words()


def test_a_drgs_low_table_agrees_with_its_tile_and_its_facts_have_labels(reader, demo):
    stays = published(demo, "stay_costs").query("is_primary_system and drg_code == '720'")
    compared = round(len(stays.query("outlier == 'low' and not is_cut_short")) + 0.1, -1)
    words = reader.go("drg", "APR-DRG", "720", "order_set").words()
    assert f"Low-cost outliers compared About {compared:.0f}" in words
    assert "Deaths, transfers and other stays cut short are left out" in words
    sizes = reader.tab.locator("#view .stacked").last.locator("td:nth-child(2) small")
    assert set(sizes.all_inner_texts()) == {f"of about {compared:.0f}"}
    features = reader.tab.evaluate("rows('beeswarm').map((row) => row.feature)")
    assert "Frailty score" in features and not any(name.startswith("x_") for name in features)


def test_a_change_over_time_says_what_for_how_many_when_and_how_much(reader, demo):
    found = published(demo, "lagged_associations").query(
        "confirmed and outcome == 'length_of_stay'"
    )
    true = found.iloc[0]
    reader.go("item", true.feature_names[0])
    words = reader.follow(reader.tab.get_by_role("link", name="See Over time")).words()
    assert f"Length of stay fell from {true.onset_period.replace('Q', ' Q')}" in words
    assert f"{true.high_entities} providers made more use of {true.feature_names[0]}" in words
    assert f"fell by {-100 * true.effect:.2g}% of what was expected" in words
    assert "not searched: that needs 8, and the input has 3" in words
    assert re.fullmatch(
        r"20\d\d Q1: .*% of what was expected, against.*", reader.points("paths")[0]
    )


def test_every_view_fits_a_phone_where_a_point_is_read_by_touch(browser, demo, practices):
    provider = next(iter(sorted(labels(demo).values())))
    views = [
        ("practices",),
        ("savings",),
        ("who", "days"),
        ("provider", provider),
        ("facility", "Facility 1"),
    ]
    views += [("drgs",), ("drg", "APR-DRG", "720"), ("hypotheses",), ("time",), ("data",)]
    views += [("search", "iv"), ("item", "Vancomycin IV"), ("examined", "uniform")]
    views += [("initiative", id) for id in published(demo, "initiatives")["finding_id"]]
    with reading(browser, demo.latest / "report.html", 390, has_touch=True) as reader:
        for view in [("overview",), *views]:
            assert "no such page" not in reader.go(*view).words()
        reader.go("practice", practices.loc["Telemetry day", "practice_id"])
        reader.tab.locator("[data-chart=trend] .mark-symbol path").first.tap()
        assert re.fullmatch(r"20\d\d Q1: [\d.]+ units a stay", reader.words(".readout:visible"))
