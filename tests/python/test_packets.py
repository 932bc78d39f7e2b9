"""The pages for services and providers, and the aliases that providers go by."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from browsing import printed_pages, reading
from costvar.report import aliases
from costvar.report.packets import file_name
from reporting import HOSTILE, KEY, Tables, labels, published, words_in


@pytest.fixture
def tables(demo, tmp_path):
    return Tables(demo.latest / "tables", tmp_path / "tables")


@pytest.fixture(scope="module")
def busiest(demo):
    wholes = published(demo, "variation").query("level == 'provider' and is_all_families")
    return wholes.nlargest(1, "stays")["entity_id"].item()


def page_of(packets, name):
    index = (packets / "index.html").read_text()
    return packets / re.search(rf'href="([^"]+)">[^<]*{name}<', index)[1]


def numbers(words):
    found = re.findall(r"\N{MINUS SIGN}?\d[\d,]*\.?\d*", words)
    return [float(text.replace(",", "").replace("\N{MINUS SIGN}", "-")) for text in found]


def test_everyone_has_a_small_private_page_with_no_colleague_and_no_patient(demo):
    stays, packets = demo.sql("from costvar_work.int_usable_stays"), demo.latest / "packets"
    providers = set(published(demo, "stay_costs")["provider_id"].dropna())
    patients = set(stays["encounter_id"]) | set(stays["patient_id"])
    assert len(list(packets.glob("services/*.html"))) == stays["service_line"].nunique()
    assert not any(path.stat().st_mode & 0o007 for path in packets.rglob("*"))
    for provider in providers:
        source = page_of(packets, provider).read_text()
        assert set(re.findall(r"[\w-]+", source)) & (providers | patients) == {provider}
        assert len(re.findall(r"[A-Z]{4}-[A-Z]{4}", source)) == 1
        assert len(source.encode()) < 150_000 and "<script" not in source
    for path in packets.glob("services/*.html"):
        assert not set(re.findall(r"[\w-]+", path.read_text())) & (providers | patients)


def test_a_providers_page_has_their_own_patients_figures(demo, busiest):
    markup = page_of(demo.latest / "packets", busiest).read_text()
    words, stays = words_in(markup), published(demo, "stay_costs").query("is_primary_system")
    own = stays.query("provider_id == @busiest")
    family_means = own["drg_family"].map(stays.groupby("drg_family")["expected_cost"].mean())
    shown = numbers(words.split("Expected cost a stay")[1])
    assert shown[:2] == pytest.approx([own["expected_cost"].mean(), family_means.mean()], rel=0.04)
    cost, peers = numbers(words.split("Actual cost a stay")[1])[:2]
    assert cost == pytest.approx(own.query("not is_cut_short")["direct_cost"].mean(), rel=0.03)
    gaps = numbers(words_in(markup, "categories", "</table>"))[2::3]
    assert len(gaps) > 5 and sum(gaps) == pytest.approx(cost - peers, abs=15)
    assert labels(demo)[busiest] in words and "Readmissions in 30 days" in words

    uses = published(demo, "practice_use").query(
        "entity_id == @busiest and exposure_name == 'Telemetry day' and lever == 'quantity'"
    )
    units, _, _, money = numbers(words.split("Telemetry day units a stay")[1])[:4]
    assert units == pytest.approx(
        uses["all_quantity"].sum() / uses["all_exposed_stays"].sum(), 0.03
    )
    assert money == pytest.approx(uses["money_at_stake"].sum(), rel=0.05)


def test_a_providers_page_and_the_report_agree_on_whether_they_differ(demo):
    wholes = published(demo, "variation").query("level == 'provider' and is_all_families")
    said = {"high": "clearly more", "low": "clearly less", "none": "no clear difference"}
    seen = set()
    for true in wholes.query("compared_stays > 10").itertuples():
        words = words_in(page_of(demo.latest / "packets", true.entity_id).read_text())
        if found := re.search(r"your cost is (\S+)%: ([a-z ]+) \.", words):
            assert numbers(found[1]) == pytest.approx([100 * true.cost_ratio - 100], abs=0.51)
            assert found[2] == said[true.cost_outlier]
            assert ("clearly cheaper" in words) == (true.cost_outlier == "low")
            seen.add(true.cost_outlier)
    assert seen == set(said)


def test_a_services_money_adds_up_three_ways_and_services_add_up_to_the_headline(demo):
    whole = saved = 0
    for path in (demo.latest / "packets").glob("services/*.html"):
        markup = path.read_text()
        [money] = numbers(re.search(r'class="huge">([^<]*)', markup)[1])
        for split in ("practice", "lever", "facility"):
            table = markup.split(f'id="by-{split}"')[1].split("</table>")[0]
            parts = numbers(" ".join(re.findall(r'class="figure">([^<]*)', table)))
            assert sum(parts) == pytest.approx(money, rel=0.01)
        whole += money
        saved += sum(numbers(words_in(markup).partition("Saved so far")[2])[:1])
    assert saved == pytest.approx(published(demo, "headline")["saved_so_far"].item(), rel=0.01)
    assert whole == pytest.approx(published(demo, "headline")["money_at_stake"].item(), rel=0.01)


def test_no_figure_is_given_on_too_few_stays_or_against_one_colleague(tables, busiest):
    small = tables.read("variation").query("level == 'provider'")["entity_id"].min()
    tables.change("variation", "update variation set stays = 4 where entity_id = ?", small)
    tables.change("scorecards", "update scorecards set shared_stays = 0")
    tables.change(
        "practice_use",
        """delete from practice_use where level = 'provider' and entity_id <> $1 and entity_id <> (
            select max(entity_id) from practice_use as others
            where others.finding_id = practice_use.finding_id and level = 'provider'
                and entity_id not in ($1, 'unknown'))""",
        busiest,
    )
    tables.change("practice_use", "delete from practice_use where entity_id = ?", small)
    packets = tables.packets()
    assert "too few to compare fairly" in words_in(page_of(packets, small).read_text())
    markup = page_of(packets, busiest).read_text()
    assert "would give away a colleague's own figures" in words_in(markup)
    assert "too few colleagues share" in words_in(markup) and "<table" not in markup


def test_the_fullest_page_of_hostile_text_stays_text_on_two_pages(browser, tables, busiest):
    for mart, columns in {
        "variation": ["entity_id"],
        "practice_use": ["entity_id"],
        "practices": ["exposure_name"],
        "initiatives": ["exposure_name", "owner"],
        "saving_shares": ["entity_id"],
        "scorecards": ["facility_id", "service_line", "provider_id"],
    }.items():
        changes = ", ".join(f"{column} = $1 || {column}" for column in columns)
        tables.change(mart, f"update {mart} set {changes}", HOSTILE)
    tables.change(
        "scorecards", "update scorecards set part = $1 || part where measure = 'cost'", HOSTILE
    )
    tables.change(
        "practice_use",
        """insert into practice_use select * replace ($1 as entity_id, 50 as all_stays)
        from practice_use where level = 'provider' and is_attributed""",
        HOSTILE + busiest,
    )
    tables.change(
        "practice_use", "update practice_use set ratio = 2, ratio_low = 1.5, ratio_high = 3"
    )
    tables.change(
        "run_settings", "update run_settings set provider_names = true, cost_basis = 'bed-days'"
    )
    packets = tables.packets()
    for path in packets.rglob("*.html"):
        assert re.fullmatch(r"index\.html|\w+/[a-z0-9-]+\.html", str(path.relative_to(packets)))
        assert "Cost here means bed-days" in path.read_text() and "<img" not in path.read_text()
    for name in ("Orthopedics", busiest):
        with reading(browser, page_of(packets, name), 390) as reader:
            assert reader.words("h1").startswith(HOSTILE[:60])
            assert reader.tab.evaluate("document.documentElement.scrollWidth") == 390
            assert name != busiest or "no room for" in reader.words()
            assert name != busiest or printed_pages(reader.tab) == 2


@given(st.sets(st.text() | st.sampled_from(["CON", "a b", "A-B", "../a/b", "é", "e", "x" * 999])))
def test_file_names_are_safe_and_never_collide(names):
    files = {file_name(name) for name in names}
    assert len(files) == len(names)
    assert all(re.fullmatch(r"[a-z0-9][a-z0-9-]{12,52}", name) for name in files)


@given(st.sets(st.text(), min_size=1), st.sets(st.text()))
def test_an_alias_outlasts_colleagues_is_unlike_an_id_and_needs_the_key(staying, joining):
    before, after = aliases.aliases(staying, KEY), aliases.aliases(staying | joining, KEY)
    assert before.items() <= after.items() and len(set(after.values())) == len(after)
    assert all(re.fullmatch(r"[^\dAEIOU]{4}-[^\dAEIOU]{4}", alias) for alias in after.values())
    assert not before.items() & aliases.aliases(staying, bytes(32)).items()


def test_aliases_that_would_be_the_same_are_made_longer(monkeypatch):
    monkeypatch.setattr(aliases, "GROUPS", 1)
    named = aliases.aliases(map(str, range(2000)), KEY).values()
    assert len(set(named)) == 2000 and {len(alias) for alias in named} == {4, 19}


def test_the_key_is_made_once_is_private_and_is_in_no_run_or_log(demo, tmp_path):
    path = demo.folder / "output" / aliases.KEY_FILE
    assert not path.stat().st_mode & 0o007
    for file in [*demo.latest.rglob("*.*"), demo.folder / "logs/dbt.log"]:
        assert path.read_bytes() not in file.read_bytes()
    key = aliases.kept_key(tmp_path)
    assert key == aliases.kept_key(tmp_path) != aliases.kept_key(path.parent)
    (tmp_path / aliases.KEY_FILE).write_text("abc")
    with pytest.raises(OSError, match="is damaged"):
        aliases.kept_key(tmp_path)
