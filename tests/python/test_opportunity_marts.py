"""One simulated hospital through dbt: the marts against its truth file and its raw tables."""

import csv
import json
from types import SimpleNamespace

import pandas as pd
import pytest

from building import ROOT, build, public_data
from costvar.demo import write_hospital
from costvar.opportunities.judgement import KINDS

MARTS = (
    "opportunities",
    "headline",
    "practice_use",
    "practice_trends",
    "review_cases",
    "variation",
)
KEY = ["drg_family", "domain", "exposure_code"]
# The practice whose orders stop half a year before the latest twelve months.
ABANDONED, ABANDONED_ON = "TOLVAPTAN_PO", "2024-07-01"


def run(folder, *selection):
    options = ("--exclude-resource-type", "test", "--select", *selection)
    built = build(folder, *options, input_dir=folder / "input")
    tables = {name: built.sql(f"from marts.{name}") for name in MARTS}
    quality = built.sql("from costvar_work.quality_unmatched_verdicts")
    return SimpleNamespace(**tables, verdict_quality=quality, log=built.log, folder=folder)


@pytest.fixture(scope="module")
def before(tmp_path_factory):
    folder = tmp_path_factory.mktemp("opportunities")
    files = folder / "input"
    write_hospital(files, stays=12_000, seed=77, density=20)
    (path,) = files.glob("medications*")
    orders = pd.read_parquet(path)
    stopped = (orders["code"] == ABANDONED) & (orders["ordered_at"] >= ABANDONED_ON)
    orders[~stopped].to_parquet(path)
    return run(folder, *(f"+{name}" for name in (*MARTS, "quality_unmatched_verdicts")))


@pytest.fixture(scope="module")
def practices(before):
    return before.opportunities.query("kind == 'practice'").sort_values("rank")


@pytest.fixture(scope="module")
def truth(before):
    exposures = json.loads((before.folder / "input" / "truth.json").read_text())["exposures"]
    placed = pd.DataFrame([e for e in exposures if e["drg_family"]])
    family = placed["drg_family"].str["APR-DRG"]
    return placed.assign(drg_family=family, exposure_code=placed["code"]).set_index(KEY)


@pytest.fixture(scope="module")
def verdicts(before, practices):
    abandoned = before.opportunities.query("exposure_code == @ABANDONED").iloc[0]["finding_id"]
    top = practices.iloc[0]["finding_id"]
    gone = top[:11] + "0" * 11  # The same family, and an exposure that no stay has.
    return {top: "rejected", abandoned: "accepted", gone: "accepted", "O123": "unsure"}


@pytest.fixture(scope="module")
def after(before, verdicts):
    rows = pd.DataFrame(verdicts.items(), columns=["finding_id", "verdict"])
    rows.assign(starts_on=ABANDONED_ON).to_csv(before.folder / "input/verdicts.csv", index=False)
    return run(
        before.folder, *(f"verdict_source+,+{n}" for n in (*MARTS, "quality_unmatched_verdicts"))
    )


def test_every_reason_has_a_sentence_and_each_undetermined_one_says_what_is_missing():
    with (ROOT / "seeds" / "finding_reasons.csv").open() as seed:
        missing = {row["reason"]: row["missing_evidence"] for row in csv.DictReader(seed)}
    assert set(KINDS) <= set(missing)
    for reason, what in missing.items():
        assert bool(what) == (KINDS.get(reason, "undetermined") == "undetermined"), reason


def test_practices_rank_first_and_are_planted_drivers(practices, truth):
    roles = practices.join(truth["role"], on=KEY)["role"]
    assert list(practices["rank"]) == list(range(1, len(practices) + 1))
    assert (roles == "driver").sum() >= 26
    assert (roles != "driver").mean() <= 0.1


def test_a_bundle_or_an_alternative_is_counted_once(before, truth):
    rows = before.opportunities.join(truth[["role", "goes_with"]], on=KEY)
    partners = rows[rows["role"].isin(["bundle", "alternative"])]
    assert len(partners) >= 6
    assert partners["money_at_stake"].gt(0).sum() <= 1
    premium = rows.query("exposure_code == 'KNEE_PREMIUM'").iloc[0]
    assert premium["comparator"].startswith("Stays with Knee implant, standard instead")
    assert premium["own_cost"] == pytest.approx(premium["excess_cost_per_stay"], rel=0.25)


def test_only_practices_without_worse_outcomes_carry_money(before):
    rows = before.opportunities
    assert rows.query("kind == 'practice' and cheaper_is_worse").shape[0] >= 1
    assert rows.query("kind != 'practice' or cheaper_is_worse")["money_at_stake"].eq(0).all()


def test_the_money_adds_up_from_providers_to_the_headline(before):
    total = before.headline.iloc[0]
    assert total["money_low"] < total["money_at_stake"] < total["money_high"]
    assert before.opportunities["money_at_stake"].sum() == pytest.approx(total["money_at_stake"])
    assert before.practice_use["money_at_stake"].sum() == pytest.approx(total["money_at_stake"])
    assert (total["first_month"].year, total["last_month"].month) == (2025, 12)


def test_shrunk_rates_are_nearer_the_true_ones_than_counted_rates(before, truth):
    use = before.practice_use.query("level == 'provider' and exposure_code != @ABANDONED")
    use = use.join(truth["providers"], on=KEY).dropna()
    true_rates = [
        next((p["rate"] for p in providers if p["provider_id"] == provider), None)
        for providers, provider in zip(use["providers"], use["entity_id"], strict=True)
    ]
    misses = use[["use_rate", "shrunk_rate"]].sub(pd.Series(true_rates, use.index), axis=0) ** 2
    assert misses["shrunk_rate"].mean() < 0.85 * misses["use_rate"].mean()


def test_review_cases_are_every_exposed_stay(before, practices):
    cases = before.review_cases.groupby("finding_id").agg(
        {"encounter_id": "size", "read_first": "sum"}
    )
    assert cases["encounter_id"].to_dict() == dict(
        practices[["finding_id", "exposed_stays"]].values
    )
    assert set(cases["read_first"]) == {5}
    assert not before.review_cases.query("read_first")["is_cut_short"].any()

    orders = pd.read_parquet(next((before.folder / "input").glob("medications*")))
    albumin = practices.query("exposure_code == 'ALBUMIN_25'").iloc[0]["finding_id"]
    listed = before.review_cases.set_index("finding_id").loc[albumin]["encounter_id"]
    assert set(listed) == set(orders.query("code == 'ALBUMIN_25'")["encounter_id"])


def test_variation_finds_slow_providers_and_never_one_with_a_few_stays(before):
    providers = json.loads((before.folder / "input" / "truth.json").read_text())["providers"]
    paces = pd.DataFrame(providers).set_index("provider_id")["pace"]
    rows = before.variation.query("level == 'provider'").join(paces, on="entity_id")
    by_flag = rows.groupby("days_outlier")["pace"].mean()
    assert by_flag["low"] < by_flag["none"] < by_flag["high"]
    few = rows.query("0 < compared_stays <= 5")
    assert (few["observed_cost"] > 2 * few["expected_cost"]).any()
    assert ((few["cost_ratio_low"] < 1) & (few["cost_ratio_high"] > 1)).all()
    assert before.variation.query("level == 'facility'")["caveat"].notna().all()


def test_a_rejected_finding_leaves_the_totals_and_stays_visible(before, after, practices):
    top, was, now = practices.iloc[0], before.headline.iloc[0], after.headline.iloc[0]
    row = after.opportunities.set_index("finding_id").loc[top["finding_id"]]
    assert (row["verdict"], row["kind"], row["money_at_stake"]) == ("rejected", "practice", 0)
    assert now["money_at_stake"] == pytest.approx(was["money_at_stake"] - top["money_at_stake"])
    assert now["money_high"] - now["money_low"] < was["money_high"] - was["money_low"]
    assert "exposure_evidence" not in after.log, "a verdict must refit nothing"


def test_an_accepted_finding_is_followed_after_its_use_has_gone(after, verdicts):
    _, abandoned, gone, _ = verdicts
    trends = after.practice_trends.set_index("finding_id")
    used = trends.loc[abandoned].groupby("month")["exposed_stays"].sum()
    assert len(used) == 36
    assert used[:"2024-06"].min() > 0
    assert used["2024-09":].max() == 0
    assert after.opportunities.set_index("finding_id").loc[abandoned, "money_at_stake"] == 0
    assert set(trends.loc[gone, "exposed_stays"]) == {0}


def test_a_verdict_that_matches_nothing_is_reported(after, verdicts):
    details = " ".join(after.verdict_quality["detail"])
    assert [finding in details for finding in verdicts] == [False, False, True, True]


def test_in_new_york_amputation_level_and_dialysis_are_priced_but_are_no_savings(tmp_path):
    discharges = public_data("sparcs/2020_musculoskeletal.csv.gz")
    options = ("--exclude-resource-type", "test", "--select", "+opportunities")
    built = build(tmp_path, *options, connector="sparcs", input_dir=discharges)
    rows = built.sql("from marts.opportunities order by rank")
    for name, comparator in (("BELOW KNEE", "TOE AND MID FOOT"), ("HEMODIALYSIS", "no principal")):
        row = rows[rows["exposure_name"].str.startswith(name)].iloc[0]
        assert (row["kind"], comparator in row["comparator"]) == ("case_mix", True)
        assert row["excess_cost_low"] > 0
    assert rows["money_at_stake"].eq(0).all()
