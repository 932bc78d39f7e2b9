"""One simulated hospital through dbt: the marts against its truth file and its raw tables."""

import json
import shutil
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from benchmarks.practices import CLAIMED
from benchmarks.scoring import score
from building import ROOT, build, public_data
from costvar.demo import write_hospital

MARTS = (
    "practices",
    "opportunities",
    "headline",
    "practice_use",
    "practice_trends",
    "review_cases",
    "variation",
    "initiatives",
)
KEY = ["drg_family", "domain", "exposure_code"]
# The practice whose orders stop half a year before the latest twelve months.
ABANDONED, ABANDONED_ON = "TOLVAPTAN_PO", "2024-07-01"


def run(folder, *selection):
    options = ("--exclude-resource-type", "test", "--select", *selection)
    built = build(folder, *options, input_dir=folder / "input")
    tables = {name: built.sql(f"from marts.{name}") for name in MARTS}
    tables["variation"] = tables["variation"].query("not is_all_families")
    quality = built.sql("from costvar_work.quality_unmatched_verdicts")
    return SimpleNamespace(
        **tables, verdict_quality=quality, claimed=built.sql(CLAIMED), log=built.log, folder=folder
    )


@pytest.fixture(scope="module")
def before(tmp_path_factory):
    folder = tmp_path_factory.mktemp("opportunities")
    files = folder / "input"
    write_hospital(files, stays=12_000, seed=77, density=20)
    (path,) = files.glob("medications*")
    orders = pd.read_parquet(path)
    stopped = (orders["code"] == ABANDONED) & (orders["ordered_at"] >= ABANDONED_ON)
    orders[~stopped].to_parquet(path)
    lines = pd.read_parquet(files / "costs.parquet")
    is_late = pd.to_datetime(lines["service_date"]) >= ABANDONED_ON
    stopped = is_late & (lines["description"] == orders["description"][stopped].iloc[0])
    lines[~stopped].to_parquet(files / "costs.parquet")
    lines[stopped].to_parquet(folder / "not_bought.parquet")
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
def given(before):
    """Verdicts on a practice, on one family's part by its cost line's id, and on what is gone."""
    rows, practices = before.opportunities, before.practices.sort_values("rank")
    whole = practices.query("families > 5")["practice_id"].iloc[0]
    iron = rows.query("exposure_name == 'Iron sucrose IV'")
    family = iron.nlargest(1, "money_at_stake")["drg_family"]
    part = iron.query("domain == 'supply'").merge(family)["finding_id"].iloc[0]
    abandoned = rows.query("exposure_code == @ABANDONED")["finding_id"].iloc[0]
    gone = abandoned[:11] + "0" * 11  # The same family, and an exposure that no stay has.
    return SimpleNamespace(whole=whole, part=part, abandoned=abandoned, gone=gone, unknown="O123")


@pytest.fixture(scope="module")
def after(before, given):
    verdicts = ["rejected", "rejected", "accepted", "accepted", "unsure"]
    rows = pd.DataFrame({"finding_id": vars(given).values(), "verdict": verdicts})
    rows.assign(starts_on=ABANDONED_ON).to_csv(before.folder / "input/verdicts.csv", index=False)
    wanted = (*MARTS, "quality_unmatched_verdicts")
    return run(before.folder, *(f"verdict_source+,+{name}" for name in wanted))


def test_each_undetermined_reason_says_what_is_missing():
    reasons = pd.read_csv(ROOT / "seeds" / "finding_reasons.csv")
    assert (reasons["missing_evidence"].notna() == (reasons["kind"] == "undetermined")).all()


def test_most_of_the_money_of_each_lever_is_found_and_little_is_false(before):
    truth = json.loads((before.folder / "input" / "truth.json").read_text())["practices"]
    scores = score(before.claimed, [each for each in truth if ABANDONED not in each["codes"]])
    assert scores["found"] > 0.75 and scores["false"] < 0.05
    assert min(scores[lever] for lever in ("use", "quantity", "product", "price")) > 0.5
    assert scores["real_in_top_30"] >= 29 and scores["in_two_rows"] == 0


def test_practices_rank_first_and_the_large_drivers_are_among_them(practices, truth):
    roles = practices.join(truth["role"], on=KEY)["role"]
    assert list(practices["rank"]) == list(range(1, len(practices) + 1))
    assert (roles == "driver").sum() >= 26


def test_a_bundle_an_alternative_or_another_code_is_counted_once(before, truth):
    rows = before.opportunities.join(truth[["role", "goes_with"]], on=KEY)
    partners = rows[rows["role"].isin(["bundle", "alternative"])]
    assert len(partners) >= 6
    assert partners["money_at_stake"].gt(0).sum() <= 1
    premium = rows.query("exposure_code == 'KNEE_PREMIUM'").iloc[0]
    assert premium["comparator"].startswith("Stays with Knee implant, standard instead")
    assert premium["own_cost"] == pytest.approx(premium["excess_cost_per_stay"], rel=0.25)
    iron = rows.query("exposure_name == 'Iron sucrose IV'")
    assert iron["exposure_code"].nunique() >= 3 and iron["practice_id"].nunique() == 1
    assert iron.query("money_at_stake > 0")["drg_family"].is_unique


def test_no_intensivist_is_blamed_and_no_service_is_its_own_peer(before):
    providers = json.loads((before.folder / "input" / "truth.json").read_text())["providers"]
    intensivists = [each["provider_id"] for each in providers if each["service"] == "Critical care"]
    rows = before.variation[before.variation["entity_id"].isin(intensivists)]
    assert len(rows) > 10 and set(rows["cost_outlier"]) == {"none"}
    assert before.practice_use.query("entity_id in @intensivists")["money_at_stake"].sum() == 0
    services = before.variation.query("level == 'service'")
    assert services["cost_ratio"].std() > 1e-3
    assert set(services["cost_outlier"][services["caveat"].notna()]) == {"none"}


def test_only_practices_without_worse_outcomes_carry_money(before):
    rows = before.opportunities
    assert rows.query("kind == 'practice' and cheaper_is_worse").shape[0] >= 1
    assert rows.query("kind != 'practice' or cheaper_is_worse")["money_at_stake"].eq(0).all()


def test_the_money_adds_up_from_providers_to_the_headline(before):
    total = before.headline.iloc[0]
    assert total["money_low"] < total["money_at_stake"] < total["money_high"]
    assert before.opportunities["money_at_stake"].sum() == pytest.approx(total["money_at_stake"])
    assert before.practices["money_at_stake"].sum() == pytest.approx(total["money_at_stake"])
    assert before.practices["variable_money"].sum() == pytest.approx(total["variable_money"])
    assert before.practice_use["money_at_stake"].sum() == pytest.approx(total["money_at_stake"])
    assert (total["first_month"].year, total["last_month"].month) == (2025, 12)


def test_shrunk_rates_are_nearer_the_true_ones_than_counted_rates(before, truth):
    use = before.practice_use.query("level == 'provider' and exposure_code != @ABANDONED")
    use = use.join(truth["providers"], on=KEY).dropna(subset=["providers", "shrunk_rate"])
    true_rates = [
        next((p["rate"] for p in providers if p["provider_id"] == provider), None)
        for providers, provider in zip(use["providers"], use["entity_id"], strict=True)
    ]
    misses = use[["use_rate", "shrunk_rate"]].sub(pd.Series(true_rates, use.index), axis=0) ** 2
    assert misses["shrunk_rate"].mean() < 0.85 * misses["use_rate"].mean()


def test_review_cases_are_every_exposed_stay(before, practices):
    cases = before.review_cases.groupby("finding_id").size()
    assert cases.to_dict() == dict(practices[["finding_id", "exposed_stays"]].values)
    assert set(before.review_cases.groupby("practice_id")["read_first"].sum()) == {5}
    assert not before.review_cases.query("read_first")["is_cut_short"].any()

    orders = pd.read_parquet(next((before.folder / "input").glob("medications*")))
    albumin = practices.query("exposure_code == 'ALBUMIN_25'").iloc[0]["finding_id"]
    listed = before.review_cases.set_index("finding_id").loc[albumin]["encounter_id"]
    assert set(listed) == set(orders.query("code == 'ALBUMIN_25'")["encounter_id"])


def test_variation_finds_slow_providers_and_never_one_with_a_few_stays(before):
    providers = json.loads((before.folder / "input" / "truth.json").read_text())["providers"]
    paces = pd.DataFrame(providers).set_index("provider_id")[["pace", "unrecorded_severity"]]
    rows = before.variation.query("level == 'provider'").join(paces, on="entity_id")
    compared = rows.query("compared_stays > 10")
    assert compared["days_ratio"].corr(compared["pace"]) > 0.25
    assert rows.query("days_outlier == 'high'").eval("pace + unrecorded_severity").min() > 0.05
    few = rows.query("0 < compared_stays <= 5")
    assert (few["observed_cost"] > 2 * few["expected_cost"]).any()
    assert set(few["cost_outlier"]) == {"none"}
    assert ((few["cost_ratio_low"] < 1) & (few["cost_ratio_high"] > 1)).mean() > 0.99
    assert before.variation.query("level == 'facility'")["caveat"].notna().all()


def test_a_rejected_practice_or_part_leaves_the_totals_and_stays_visible(before, after, given):
    was, now = (each.practices.set_index("practice_id") for each in (before, after))
    assert (now.loc[given.whole, "verdict"], now.loc[given.whole, "money_at_stake"]) == (
        "rejected",
        0,
    )
    rows = before.opportunities.set_index("finding_id")
    part = rows.loc[rows.loc[given.part, "bundled_with"]]
    left = was.loc[part["practice_id"], "money_at_stake"] - part["money_at_stake"]
    assert now.loc[part["practice_id"], "money_at_stake"] == pytest.approx(left) and left > 0
    lost = was.loc[given.whole, "money_at_stake"] + part["money_at_stake"]
    total, rest = before.headline.iloc[0], after.headline.iloc[0]
    assert rest["money_at_stake"] == pytest.approx(total["money_at_stake"] - lost)
    assert rest["rejected_money"] == pytest.approx(lost)
    assert rest["money_high"] - rest["money_low"] < total["money_high"] - total["money_low"]
    assert now.loc[part["practice_id"], "answers_so_far"] == 1, "its row shows its part's answer"
    assert "item_findings" not in after.log, "a verdict must refit nothing"


def test_an_accepted_finding_is_followed_after_its_use_has_gone(after, given):
    abandoned, gone = given.abandoned, given.gone
    trends = after.practice_trends.set_index("finding_id")
    used = trends.loc[abandoned].groupby("month")["exposed_stays"].sum()
    assert len(used) == 36
    assert used[:"2024-06"].min() > 0
    assert used["2024-09":].max() == 0
    assert after.opportunities.set_index("finding_id").loc[abandoned, "money_at_stake"] == 0
    assert set(trends.loc[gone, "exposed_stays"]) == {0}


def test_an_accepted_finding_saves_the_cost_lines_that_were_taken_out(after, given):
    (found,) = after.initiatives.itertuples()
    truth = pd.read_parquet(after.folder / "not_bought.parquet")["direct_cost"].astype(float).sum()
    assert (found.finding_id, found.baseline_months, found.months) == (given.abandoned, 18, 18)
    assert 0 < found.saving_low < truth < found.saving_high
    assert after.headline["saved_so_far"].item() == pytest.approx(found.saving)
    assert not (after.folder / "output").exists(), "only a published run stores a baseline"


def test_a_verdict_that_matches_nothing_is_reported(after, given):
    details = " ".join(after.verdict_quality["detail"])
    assert [name for name, finding in vars(given).items() if finding in details] == [
        "gone",
        "unknown",
    ]


def test_an_untidy_extract_keeps_its_findings_its_verdicts_and_its_outliers(after, given, tmp_path):
    """Placeholders, one ruinous stay, renumbered codes and a few missing DRGs, all at once."""
    files, rng = (
        shutil.copytree(after.folder / "input", tmp_path / "input"),
        np.random.default_rng(4),
    )
    stays, costs, drgs, orders = (
        pd.read_parquet(files / f"{name}.parquet")
        for name in ("encounters", "costs", "drgs", "medications")
    )
    stays = stays.astype(
        dict.fromkeys(["provider_id", "operating_provider_id", "patient_id"], "str")
    )
    stays["operating_provider_id"] = stays["operating_provider_id"].fillna("0")
    stays.loc[rng.random(len(stays)) < 0.1, "provider_id"] = "UNKNOWN"
    stays.loc[rng.random(len(stays)) < 0.02, "patient_id"] = "UNKNOWN"
    went_home = stays["discharge_disposition"] == stays["discharge_disposition"].mode()[0]
    ruinous = stays[went_home].query("discharged_at > '2025-06-01'").index[0]
    stays.loc[ruinous, ["admitted_at", "arrived_at"]] -= pd.Timedelta(days=400)
    line = costs[costs["encounter_id"] == stays["encounter_id"][ruinous]].head(1)
    costs = pd.concat(
        [
            costs.astype({"direct_cost": float}),
            line.assign(direct_cost=5e5, item_code=None, service_date=None),
        ]
    )
    orders["code"] = (
        orders["code"]
        .astype("str")
        .mask(orders["ordered_at"] >= "2025-07-01", "N" + orders["code"].astype("str"))
    )
    drgs = drgs.drop(drgs.query("drg_system == 'APR-DRG'").index[:5])
    for name, table in zip(
        ("encounters", "costs", "drgs", "medications"), (stays, costs, drgs, orders), strict=True
    ):
        table.to_parquet(files / f"{name}.parquet")
    untidy = run(tmp_path, *(f"+{name}" for name in (*MARTS, "quality_unmatched_verdicts")))

    assert after.practices["practice_id"].isin(untidy.practices["practice_id"]).mean() >= 0.9
    was, now = (
        each.opportunities.query("kind == 'practice'")["finding_id"] for each in (after, untidy)
    )
    assert was.isin(now).mean() >= 0.9
    for name in ("money_at_stake", "rejected_money"):
        assert untidy.headline[name].item() == pytest.approx(after.headline[name].item(), rel=0.1)
    was, now = ((each.variation["cost_outlier"] != "none").sum() for each in (after, untidy))
    assert now >= 0.7 * was > 5


def test_intensive_care_in_real_admissions_marks_severity_and_is_no_saving(tmp_path):
    options = ("--exclude-resource-type", "test", "--select", "+headline")
    built = build(tmp_path, *options, input_dir=public_data("sih_stays"))
    rows = built.sql("from marts.opportunities where exposure_code = 'ICU'")
    assert set(rows["reason"]) == {"marks_unrecorded_severity"}
    assert rows["missing_evidence"].str.contains("severity").all()
    assert built.sql("from marts.headline")["money_at_stake"].item() == 0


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
