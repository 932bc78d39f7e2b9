"""The report is emailed, so these read what the file holds, and not only what it draws."""

import math
import re
from collections import Counter

import pytest

from reporting import Page, Tables

HIDDEN = ("shares", "sizes", "odds_ratio", "log10_p")
CELLS = ["outliers_exposed", "outliers_unexposed", "others_exposed", "others_unexposed"]


@pytest.fixture(scope="module")
def published(demo, tmp_path_factory):
    return Tables(demo.latest / "tables", tmp_path_factory.mktemp("report") / "tables")


@pytest.fixture(scope="module")
def page(demo):
    return Page(demo.latest / "report.html")


@pytest.fixture
def tables(demo, tmp_path):
    return Tables(demo.latest / "tables", tmp_path / "tables")


def test_no_id_date_or_path_is_in_the_file(demo, page):
    stays = demo.sql("select * from costvar_work.int_usable_stays")
    tokens = set(re.findall(r"[\w-]+", page.source))
    for column in ("encounter_id", "patient_id", "provider_id", "operating_provider_id"):
        ids = set(stays[column].dropna())
        assert ids and not ids & tokens, column
    assert not re.search(r"\b(19|20)\d\d[-/]\d\d?\b", page.source)
    assert str(demo.folder) not in page.source


def test_a_small_cell_leaves_a_direction_and_a_band_and_others_are_true(published, page):
    hypotheses = published.read("hypotheses")
    key = ["drg_system", "drg_code", "side", "domain", "exposure_name"]
    truth = hypotheses.drop_duplicates(key, keep=False).set_index(key)[[*CELLS, "p_value"]]
    truth = truth.to_dict("index")
    drgs, seen = page.rows("drgs"), Counter()
    for row in page.rows("hypotheses") + page.rows("phewas_points"):
        drg = drgs[row["drg"]]
        true = truth.get((drg["system"], drg["code"], row["side"], row["domain"], row["name"]))
        if true is None:
            continue
        a, b, c, d = cells = [true[cell] for cell in CELLS]
        is_small = any(1 <= cell <= 10 for cell in cells)
        seen[is_small] += 1
        limits = (0.05, 1e-3, 1e-6, 1e-12)
        if not any(math.isclose(true["p_value"], limit) for limit in limits):
            assert row["band"] == sum(true["p_value"] < limit for limit in limits)
        # What could well be chance has no direction, and on a few patients it is not listed at all.
        assert row["direction"] == ((a * d > b * c) - (a * d < b * c) if row["band"] else 0)
        if is_small:
            assert row["band"]
            assert [row.get(name) for name in HIDDEN] == [None] * len(HIDDEN)
        else:
            assert 0.1 <= true["p_value"] / 10 ** row["log10_p"] <= 1 + 1e-9
            if "shares" in row:
                assert row["shares"] == pytest.approx([a / (a + b), c / (c + d)], abs=0.05)
                assert row["sizes"] == pytest.approx([a + b, c + d], abs=9)
    assert seen[True] > 1000 and seen[False] > 100


def test_no_sum_or_difference_of_the_pages_counts_gives_a_small_one(page):
    """Every count is a multiple of ten, so all that adding and subtracting can give is one too."""
    counts, lists = (
        [],
        [*page.data["tables"], *(k for k, v in page.data.items() if type(v) is list)],
    )
    for table in lists:
        for row in page.rows(table):
            counts += [row[name] for name in row if name.endswith("stays")] + (
                row.get("sizes") or []
            )
    for drg in page.rows("drgs"):
        counts += [drg["high"], drg["low"], drg["compared_low"]]
    counts = [count for count in counts if count]
    assert len(counts) > 1000 and min(counts) == 20 and math.gcd(*counts) == 10


def test_a_whole_less_its_parts_on_the_page_does_not_give_the_hidden_part(tables):
    """A DRG's stays less its diagnoses' and its low side, and a system's less its facilities'."""

    def page_with(few):
        tables.change(
            "hypotheses",
            f"""update hypotheses set log10_p = -4.5, odds_ratio = 2.7,
                outliers_exposed = if(rank % 2 = 0, {few}, 104 - {few}), others_exposed = 600,
                outliers_unexposed = if(rank % 2 = 0, 204 - {few}, 100 + {few}),
                others_unexposed = 2404 - if(side = 'low', {few}, 0)""",
        )
        tables.change(
            "variation",
            f"""update variation set compared_stays = if(entity_id = 'Facility 3', {few}, 1004),
                stays = if(entity_id = 'Facility 3', {few}, 1004) where level = 'facility'""",
        )
        return tables.page()

    tables.change("hypotheses", "delete from hypotheses where drg_code <> '720'")
    tables.change("practice_use", "delete from practice_use where entity_id = 'Facility 3'")
    one, other = page_with(1), page_with(6)
    assert one.source == other.source
    assert {tuple(row["sizes"] or ()) for row in one.rows("hypotheses")} == {(), (200, 3000)}
    assert "Facility 3" not in one.source and one.data["totals"]["small_entities"][0] == "facility"


def test_a_saving_less_its_listed_parts_is_never_that_of_a_few_stays(tables):
    tables.change(
        "saving_shares",
        """update saving_shares set baseline_cost = 1, saving = 1000 * right(entity_id, 1)::int,
            stays = [3, 50, 500][right(entity_id, 1)::int] where level = 'facility'""",
    )
    tables.change("realised_savings", "update realised_savings set stays = 1")
    page = tables.page()
    for initiative in page.rows("initiatives"):
        assert {"level": "facility", "count": 2, "saving": 3000} in initiative["hidden_shares"]
    listed = {page.rows("entities")[share["entity"]]["label"] for share in page.rows("shares")}
    assert {label for label in listed if label.startswith("Facility")} == {"Facility 3"}
    after = [row for row in page.rows("progress") if row["period"] >= 0]
    assert after and {(row["actual"], row["saved"]) for row in after} == {(None, None)}


def test_the_file_does_not_depend_on_what_small_counts_are(tables):
    """Two runs that differ only in hidden figures must give the very same page."""

    def page_with(count, p):
        tables.change(
            "hypotheses",
            f"""update hypotheses set outliers_exposed = {count}, outliers_unexposed = 50 - {count},
                others_exposed = 0, others_unexposed = 400, log10_p = {p}, rank = 0
            where finding_id = (select min(finding_id) from hypotheses where not is_duplicate)""",
        )
        tables.change("reconciliation", "delete from reconciliation where reason <> 'scored'")
        tables.change(
            "reconciliation",
            f"""insert into reconciliation (reason, stays, direct_cost) values
                ('missing_drg', {count}, {count} * 1e6), ('cost_matches_no_stay', 0, {count} * 1e6),
                ('still_open', 500, 1e6)""",
        )
        tables.empty("data_quality").change(
            "data_quality",
            f"""insert into data_quality (check_name, row_count, direct_cost, detail, action) values
                ('cost_matches_no_stay', {count}, {count} * 1e6, 'It has {count} rows.', '')""",
        )
        tables.change(
            "practice_trends",
            f"""update practice_trends set stays = 40, exposed_stays = if(
                month(month) = 12 and facility_id = (select min(facility_id) from practice_trends)
                and finding_id in (
                    select min(finding_id) from practice_trends group by practice_id),
                {count}, 0)""",
        )
        tables.change(
            "practice_use",
            f"""update practice_use set ratio = {count} / 10 where (practice_id, entity_id) in (
                select (practice_id, entity_id) from practice_use
                group by practice_id, entity_id having sum(greatest(all_stays, stays)) <= 10)""",
        )
        tables.change(
            "drg_models",
            f"""update drg_models set stays = {count}, scored_stays = {count}, test_stays = {count},
                r2 = {count}, high_share = 1 / {count} where stays <= 10""",
        )
        return tables.page()

    one, other = page_with(3, -13), page_with(9, -400)
    assert one.data == other.data
    assert one.markup == other.markup
    assert "missing DRG under 11 hidden" in one.text("fates")
    assert any(row["band"] == 4 and row["shares"] is None for row in one.rows("hypotheses"))
    assert any(None in row["points"] for row in one.rows("trends"))


def test_counts_of_stays_are_rounded_and_small_drgs_have_no_figures(published, page):
    true = published.read("drg_models").set_index(["drg_system", "drg_code"])["stays"]
    drgs = page.rows("drgs")
    small = {drg["drg"] for drg in drgs if true[drg["system"], drg["code"]] <= 10}
    assert small and len(drgs) == len(true)
    for drg in drgs:
        if drg["drg"] in small:
            assert drg["stays"] is drg["r2"] is drg["rmse"] is drg["high"] is None
        else:
            assert drg["stays"] % 10 == 0 and drg["stays"] > 10
            assert abs(drg["stays"] - true[drg["system"], drg["code"]]) < 10
    for table in ("calibration", "beeswarm", "fifths", "splines"):
        assert not small & {row["drg"] for row in page.rows(table)}


def test_dots_are_on_a_grid_and_leave_out_the_dearest_stay(tables):
    tables.change(
        "stay_costs",
        """update stay_costs set direct_cost_scaled = 777 from (
            select drg_system, drg_code, min(encounter_id) as dearest from stay_costs group by all
        ) as picked where (stay_costs.drg_system, encounter_id) = (picked.drg_system, dearest)""",
    )
    costs = [cost for row in tables.page().rows("calibration") for cost in row["observed"]]
    assert len(costs) > 5000 and len(set(costs)) < 200 and max(costs) < 100


def test_a_rare_diagnosis_is_not_drawn_in_a_beeswarm(published, page):
    shap = published.read("shap_values").query("kind == 'count' and feature_value > 0")
    had = shap.groupby(["drg_system", "drg_code", "feature"]).size()
    rare, drgs = set(had[had <= 10].index), page.rows("drgs")
    drawn = {
        (drgs[row["drg"]]["system"], drgs[row["drg"]]["code"], row["feature"])
        for row in page.rows("beeswarm")
    }
    assert rare and drawn and not rare & drawn


def test_providers_are_named_only_when_the_var_asks(tables, page):
    ids = set(tables.read("variation").query("level == 'provider'")["entity_id"])
    named = tables.change("run_settings", "update run_settings set provider_names = true").page()
    assert len(ids & {row["label"] for row in named.rows("entities")}) > 10
    assert "under their own ids" in named.text("data")
    assert not ids & {row["label"] for row in page.rows("entities")}


def test_free_text_file_names_and_dates_stay_out(tables):
    tables.change(
        "opportunities",
        """update opportunities set verdict = 'accepted', note = 'SECRET', reviewer = 'SECRET',
            owner = 'SECRET', reviewed_on = '2031-05-06', starts_on = '2031-05-06'
        where rank = 1""",
    )
    tables.change(
        "run_settings",
        """update run_settings set input_dir = '/SECRET', table_names = 'SECRET',
            period_start = '2031-05-06'""",
    )
    tables.change("initiatives", "update initiatives set owner = 'SECRET'")
    tables.change("lagged_associations", "update lagged_associations set onset_period = '2031-05'")
    tables.change(
        "data_quality",
        """insert into data_quality (check_name, detail, action) values
            ('files_not_read', 'Not read: SECRET.', 'Rename them.'),
            ('short_rows', 'SECRET.csv has short rows.', 'Write times as 2031-05-06 14:05.')""",
    )
    page = tables.page()
    assert "SECRET" not in page.source and "2031-05" not in page.source
    assert "Short rows" in page.text("data")
