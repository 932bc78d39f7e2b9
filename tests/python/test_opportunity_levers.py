"""Everyday levers and their traps, planted one at a time in a small itemised hospital."""

import numpy as np
import pandas as pd
import pytest

from hospital_tables import find_rows

STAYS, PROVIDERS = 6000, 30


class Hospital:
    """Six families and three facilities, in which nobody differs until a test plants it."""

    def __init__(self):
        self.rng = rng = np.random.default_rng(13)
        self.provider, self.family = (
            rng.integers(PROVIDERS, size=STAYS),
            rng.integers(6, size=STAYS),
        )
        self.facility, self.hidden = self.provider % 3, rng.normal(size=STAYS)
        self.days = np.exp(1.3 + rng.normal(0, 0.35, STAYS))
        self.keen = self.provider % 2 == 0
        self.stays = pd.DataFrame(
            {"stay_id": range(STAYS), "expected_cost": 4000.0, "variable_cost": 1.0}
        )
        self.stays["drg_family"], self.stays["facility_id"] = (
            self.family.astype(str),
            self.facility.astype(str),
        )
        self.stays["provider_id"] = self.provider.astype(str)
        self.lines = []

    def chance(self, chances):
        return self.rng.random(STAYS) < chances

    def bill(self, name, units, price, **more):
        line = {
            "stay_id": range(STAYS),
            "quantity": units * 1.0,
            "cost": units * price,
            "first_hours": 2.0,
        }
        self.lines.append(pd.DataFrame(line | more).assign(name=name)[units > 0])

    def find(self):
        self.bill("bed", self.days, 1000, cost_category="room")
        nothing = pd.DataFrame({"stay_id": [0], "cost_category": "other", "cost": 0.0})
        had = pd.concat(self.lines, ignore_index=True)
        had = had.fillna({"cost_category": "other", "is_bought": False})
        rows = find_rows(self.stays.assign(days=self.days), had, nothing)
        self.owners, self.rows = rows[rows["is_owner"]], rows[~rows["is_owner"]]
        money = self.rows.groupby(["name", "lever"])["money"].sum()
        return money[money > 0].to_dict()

    def reasons(self, name):
        return set(self.rows["reason"][self.rows["name"] == name])


@pytest.fixture
def hospital():
    return Hospital()


def near(money):
    return pytest.approx(money, rel=0.15)


def test_use_is_priced_at_the_peers_average_and_laid_on_those_above_it(hospital):
    hospital.bill("scan", hospital.chance(np.where(hospital.keen, 0.4, 0.1)), 200)
    # Half of the stays are 15 points above the average.
    assert hospital.find() == {("scan", "use"): near(STAYS / 2 * 0.15 * 200)}
    money = hospital.owners.groupby(hospital.owners["owner_id"].astype(int) % 2)["money"].sum()
    assert money[1] < money[0] / 100
    assert hospital.rows["variable_money"].sum() == pytest.approx(money.sum() / 2)


def test_a_daily_quantity_is_a_habit_and_a_slow_providers_days_are_not(hospital):
    hospital.days *= np.where(hospital.provider % 5 == 0, 1.25, 1)
    hospital.bill(
        "lab", 1 + hospital.rng.poisson(hospital.days * np.where(hospital.keen, 2, 1)), 10
    )
    hospital.bill("meal", hospital.rng.poisson(3 * hospital.days), 10)
    assert hospital.find() == {
        ("lab", "quantity"): near(hospital.days[hospital.keen].sum() * 0.5 * 10)
    }
    assert hospital.reasons("bed") == {"is_the_stay"}


@pytest.mark.parametrize("group", ["stem", np.nan])
def test_loyalty_to_a_maker_costs_the_difference_with_or_without_a_group(hospital, group):
    operated, dear = hospital.family == 0, hospital.chance(np.where(hospital.keen, 0.95, 0.05))
    hospital.bill("dear stem", operated & dear, 3000, item_group=group)
    hospital.bill("plain stem", operated & ~dear, 2000, item_group=group)
    assert hospital.find() == {("dear stem", "product"): near(STAYS / 12 * 0.45 * 1000)}
    row = hospital.rows.query("kind == 'practice'").iloc[0]
    assert (row["instead"], row["excess"]) == ("plain stem", pytest.approx(1000))


def test_an_implant_with_a_code_for_each_size_is_one_practice(hospital):
    operated, dear = hospital.family == 0, hospital.chance(np.where(hospital.keen, 0.95, 0.05))
    sizes = hospital.rng.choice(6, STAYS, p=[0.08, 0.15, 0.3, 0.25, 0.14, 0.08])
    for size in range(6):
        hospital.bill(f"dear {size}", operated & dear & (sizes == size), 3000)
        hospital.bill(f"plain {size}", operated & ~dear & (sizes == size), 2000)
    hospital.bill("screw", operated & hospital.chance(0.05), 50)
    assert list(hospital.find().values()) == [near(STAYS / 12 * 0.45 * 1000)]
    row = hospital.rows.query("kind == 'practice'").iloc[0]
    assert (row["instead"], row["excess"]) == ("plain 2", pytest.approx(1000))
    assert hospital.reasons("plain 0") == {"travels_with_another"} != hospital.reasons("screw")


def test_added_days_count_as_far_as_the_keen_providers_costs_bear_them_out(hospital):
    used = hospital.chance(np.where(hospital.keen, 0.7, 0.2))
    hospital.days += used - 0.2 * hospital.keen
    hospital.bill("catheter", used, 10)
    assert hospital.find() == {("catheter", "use"): pytest.approx(STAYS / 8 * 610, rel=0.25)}


def test_a_price_is_a_facilitys_and_only_for_what_is_bought(hospital):
    prices = np.where(hospital.facility == 0, 1300, 1000)
    for name in ("stent", "test"):
        hospital.bill(name, hospital.chance(0.1), prices, is_bought=name == "stent")
    assert hospital.find() == {("stent", "price"): near(STAYS / 30 * 200)}
    assert hospital.rows["money_error"].sum() < hospital.rows["money"].sum() / 20
    assert hospital.owners.groupby("facility_id")["money"].sum().idxmax() == "0"


def test_a_habit_in_one_family_stays_there(hospital):
    hospital.bill(
        "monitor", hospital.chance(0.1 + 0.5 * (hospital.keen & (hospital.family == 2))), 300
    )
    assert hospital.find() == {("monitor", "use"): near(STAYS / 12 * 0.25 * 300)}
    assert set(hospital.rows.query("money > 0")["drg_family"]) == {"2"}


def test_a_drug_that_saves_its_price_in_days_is_no_saving_and_a_free_one_that_does_is(hospital):
    for name, price, keen in (("dear", 500, hospital.keen), ("free", 0, hospital.provider < 15)):
        used = hospital.chance(np.where(keen, 0.6, 0.2))
        hospital.days = np.maximum(hospital.days - 0.5 * used, 0.2)
        hospital.bill(name, used, price)
    assert hospital.find() == {("free", "use"): near(STAYS / 2 * 0.2 * 500)}
    assert hospital.reasons("dear") == {"pays_for_itself"}


def test_what_comes_with_an_item_is_counted_once(hospital):
    used = hospital.chance(np.where(hospital.keen, 0.4, 0.1))
    hospital.bill("scan", used, 200)
    hospital.bill("contrast", used & hospital.chance(0.9), 100)
    assert hospital.find() == {("scan", "use"): near(STAYS / 2 * 0.15 * 290)}


def test_an_item_whose_users_die_marks_severity(hospital):
    used = hospital.chance(np.where(hospital.keen, 0.3, 0.1))
    hospital.bill("ventilator", used * hospital.rng.integers(1, 3 + 3 * hospital.keen), 400)
    hospital.stays["has_death"] = hospital.chance(np.where(used, 0.25, 0.04))
    assert hospital.find() == {}
    assert hospital.reasons("ventilator") == {"marks_unrecorded_severity"}


def test_a_facility_that_cannot_offer_it_is_no_peer(hospital):
    hospital.bill("cath", hospital.chance(0.3 * (hospital.facility > 0)), 2000)
    assert hospital.find() == {}


def test_less_of_it_is_no_saving_if_more_patients_return(hospital):
    units = 1 + hospital.rng.poisson(np.where(hospital.keen, 4, 2))
    hospital.bill("therapy", units, 80)
    hospital.stays["has_readmission"] = hospital.chance(0.35 / units)
    assert hospital.find() == {}
    assert hospital.reasons("therapy") == {"cheaper_but_worse"}


def test_a_consultants_habit_is_not_the_attendings(hospital):
    consultant, seen = hospital.rng.integers(6, size=STAYS), hospital.chance(0.5)
    names = np.char.add("C", consultant.astype(str))
    hospital.bill("consult", seen, 100, ordered_by=names)
    hospital.bill(
        "panel", seen & hospital.chance(np.where(consultant < 3, 0.6, 0.2)), 300, ordered_by=names
    )
    assert hospital.find() == {("panel", "use"): near(STAYS / 4 * 0.2 * 300)}
    assert set(hospital.owners.query("money > 100")["owner_id"]) == {"C0", "C1", "C2"}


@pytest.mark.parametrize("column", ["provider_id", "is_chosen_by_outcome"])
def test_stays_with_no_provider_to_blame_keep_their_money(hospital, column):
    hospital.bill("scan", hospital.chance(np.where(hospital.keen, 0.4, 0.1)), 200)
    lost = hospital.chance(1 / 3)
    hospital.stays[column] = hospital.stays[column].mask(lost) if column == "provider_id" else lost
    assert hospital.find() == {("scan", "use"): near(STAYS / 2 * 0.15 * 200)}
    assert hospital.owners["money"][hospital.owners["owner_id"].isna()].sum() == near(
        STAYS / 6 * 0.15 * 200
    )


def test_a_habit_that_has_been_given_up_has_no_money_left(hospital):
    is_latest = hospital.chance(1 / 3)
    hospital.stays["weight"], hospital.stays["month_number"] = is_latest * 1.0, is_latest * 12
    hospital.bill(
        "scan", hospital.chance(np.where(is_latest, 0.25, np.where(hospital.keen, 0.45, 0.05))), 200
    )
    assert hospital.find() == {}
