"""Planted effects: drivers are found at their size, and what only looks costly is no practice."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from planted import DRIVERS, Planted, Style, findings

STYLES = {
    "clock": Style(),
    "squeezed": Style(timing="squeezed", multiplies=True, providers=30),
    "share": Style(timing="share", providers=6),
    "sicker": Style(lean=0.6, flags=False),
}


def hospital(seed, style, drivers=True):
    pairs = [(DRIVERS[at % 8], DRIVERS[(at + 3) % 8]) if drivers else () for at in range(12)]
    return findings([Planted(seed + at, pair, style, f"F{at}") for at, pair in enumerate(pairs)])


@pytest.fixture(scope="module", params=STYLES)
def rows(request):
    return hospital(7000, STYLES[request.param])


def one(driver, change=lambda tables: tables, **style):
    family = Planted(11, [driver], Style(**{"stays": 2000, **style}))
    return findings([family], change).set_index("name")


def having(tables, name):
    return tables["stays"]["stay_id"].isin(tables["had"].query("name == @name")["stay_id"])


def test_drivers_are_found_and_little_else(rows):
    practices = rows[rows["kind"] == "practice"]
    assert practices["truth"].notna().sum() >= 0.8 * rows["truth"].notna().sum()
    assert practices["truth"].isna().mean() <= 0.1
    assert (practices["q_value"] <= 0.1).all()


def test_excess_cost_is_near_the_truth_and_inside_its_interval(rows):
    found = rows[(rows["kind"] == "practice") & rows["truth"].notna()]
    miss = (found["excess"] - found["truth"]).abs()
    assert (miss / found["truth"].abs()).median() < 0.2
    assert (miss < 1.96 * found["excess_error"]).mean() >= 0.8


@pytest.mark.parametrize(
    ("sort", "kind"),
    [
        ("daily", "long_stay"),
        ("daily_habit", "long_stay"),
        ("rescue", "complication"),
        ("rescue_habit", "complication"),
        ("sick", "case_mix"),
        ("sick_habit", "case_mix"),
        ("specialist", "case_mix"),
        ("uniform", "uniform"),
        ("free", "none"),
        ("paced", "none"),
        ("companion", "none"),
    ],
)
def test_each_lookalike_gets_its_own_kind(rows, sort, kind):
    assert (rows["kind"][rows["sort"] == sort] == kind).mean() > 0.6


def test_with_severity_all_but_unmeasured_its_marks_are_seldom_practices():
    """Only the comparison between providers can tell, and their pace sometimes defeats it."""
    rows = pd.concat(hospital(seed, Style(seen=0.15)) for seed in range(7000, 7400, 100))
    is_practice = rows["kind"] == "practice"
    assert is_practice[rows["truth"].notna()].mean() >= 0.8
    assert is_practice[rows["sort"] == "sick_habit"].mean() <= 0.25
    assert not is_practice[rows["sort"] == "sick"].any()


def test_categories_add_up_to_the_excess(rows):
    priced = rows.dropna(subset="excess_by_category")
    sums = [sum(json.loads(split).values()) for split in priced["excess_by_category"]]
    assert len(priced) > 300
    np.testing.assert_allclose(sums, priced["excess"], atol=0.05)


@pytest.mark.parametrize("style", STYLES)
def test_without_drivers_there_is_at_most_one_practice(style):
    assert (hospital(8000, STYLES[style], drivers=False)["kind"] == "practice").sum() <= 1


def test_added_days_are_room_cost_and_an_item_is_not():
    for driver, category in (("longer", "room"), ("implant", "other")):
        row = one(driver).loc[driver]
        assert json.loads(row["excess_by_category"])[category] > 0.8 * row["excess"]
        assert row["variable_excess"] == pytest.approx(0.6 * row["excess"], abs=0.05)


def test_an_early_order_is_charged_for_the_complications_it_causes():
    row = one("harmful").loc["harmful"]
    assert row["kind"] == "practice"
    assert row["complication_low"] > 0
    assert row["excess"] == pytest.approx(row["truth"], rel=0.25)


@pytest.mark.parametrize(
    ("driver", "harms_exposed", "is_worse"),
    [
        ("cheaper", True, True),
        ("cheaper", False, False),
        ("early", False, True),
        ("early", True, False),
    ],
)
def test_cheaper_care_with_more_readmissions_is_marked(driver, harms_exposed, is_worse):
    def harm(tables):
        harmed = (having(tables, driver) == harms_exposed) & (tables["stays"]["stay_id"] % 6 == 0)
        tables["stays"]["has_readmission"] |= harmed
        return tables

    row = one(driver, harm).loc[driver]
    assert row["cheaper_is_worse"] == is_worse
    assert abs(row["readmission"]) == pytest.approx(0.15, abs=0.05)
    assert np.isnan(row["death"]), "a handful of deaths is too few to tell"


def test_deaths_are_not_cheap_care():
    def kill(tables):
        stays = tables["stays"]
        died = having(tables, "free 0") & (stays["stay_id"] % 4 == 0)
        tables["unnamed"].loc[
            tables["unnamed"]["stay_id"].isin(stays["stay_id"][died]), "cost"
        ] *= 0.3
        tables["stays"] = stays.assign(is_cut_short=died, has_death=died)
        return tables

    row = one("early", kill).loc["free 0"]
    assert row["excess"] == 0
    assert row["death_low"] > 0


def test_stays_of_a_missing_feed_are_not_unexposed():
    def lose_feed(tables):
        return tables | {"had": tables["had"].query("stay_id >= 1000"), "gaps": range(1000)}

    row = one("implant", lose_feed).loc["implant"]
    assert row["excess"] == pytest.approx(row["truth"], rel=0.15)


def test_without_providers_facilities_are_compared_and_without_either_nothing_is():
    def by_facility(tables):
        stays = tables["stays"]
        return tables | {"stays": stays.assign(facility_id=stays["provider_id"], provider_id=None)}

    def by_no_one(tables):
        return tables | {"stays": tables["stays"].assign(provider_id=None)}

    row = one("implant", by_facility).loc["implant"]
    assert (row["kind"], row["attributed_to"]) == ("practice", "facility")
    assert one("implant", by_no_one).loc["implant", "reason"] == "no_one_to_compare"


def test_without_order_times_a_daily_order_is_no_practice():
    def untimed(tables):
        return tables | {"had": tables["had"].assign(first_hours=np.nan)}

    rows = one("early", untimed)
    assert rows.loc["early", "kind"] == "practice"
    assert set(rows["reason"][rows["sort"] == "daily_habit"]) == {"no_order_times"}


def test_a_principal_procedure_is_priced_against_its_alternative_and_is_no_practice():
    def operate(tables):
        stays, had = tables["stays"], tables["had"]
        done = np.where(having(tables, "implant"), "implant", "usual")
        stays["principal_item_id"] = stays["procedure_id"] = done
        operations = stays[["stay_id"]].assign(name=done, role="principal_procedure")
        return tables | {"had": pd.concat([had[had["name"] != "implant"], operations])}

    row = one("implant", operate).loc["implant"]
    assert (row["kind"], row["instead"]) == ("case_mix", "usual")
    assert abs(row["excess"] - row["truth"]) < 2 * row["excess_error"] < row["truth"] / 2


def test_a_line_that_two_drivers_share_takes_neither_ones_place():
    family = Planted(5, ["early", "implant"], Style(stays=2000))
    family.order("shared line", family.orders["early"][1] | family.orders["implant"][1])
    rows = findings([family]).set_index("name")
    assert set(rows.index[rows["kind"] == "practice"]) == {"early", "implant"}
    assert not rows.loc["shared line", "money"] > 0


def test_row_order_changes_nothing():
    def shuffle(tables):
        return {name: table.sample(frac=1, random_state=0) for name, table in tables.items()}

    pd.testing.assert_frame_equal(
        *(one("longer", *how).drop(columns="parts") for how in ([], [shuffle])), check_exact=True
    )


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "columns",
    [
        {"expected_cost": 1000.0},
        {"days": np.nan, "expected_days": np.nan},
        {"provider_id": np.arange(200).astype(str)},
        {"diagnosis_id": np.nan, "facility_id": None, "variable_cost": np.nan},
    ],
    ids=["no state", "no lengths", "a provider a stay", "little recorded"],
)
def test_bare_stays_are_judged_without_a_false_practice(columns):
    def strip(tables):
        return tables | {"stays": tables["stays"].assign(**columns)}

    rows = findings([Planted(3, (), replace(Style(), stays=200))], strip)
    assert len(rows) > 20
    assert "practice" not in set(rows["kind"])
