"""The simulator's files bear out its truth file."""

import json
from functools import cached_property
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pytest
from scipy import stats

from benchmarks.simulators.sparcs import write_sparcs
from building import public_data
from costvar.demo import write_hospital

EVENTS = ["medications", "procedures", "order_sets", "diagnoses", "measurements"]


class Files:
    def __init__(self, folder, **options):
        write_hospital(folder, **{"stays": 20_000, "seed": 7, "density": 12, **options})
        self.truth = json.loads((folder / "truth.json").read_text())
        self.database = duckdb.connect()
        for path in folder.glob("*.parquet"):
            self.database.execute(f"create view {path.stem} as from '{path}'")
        self.stays = self.sql("""
            select *,
                coalesce(lead(admitted_at) over (partition by patient_id order by admitted_at)
                    < discharged_at + interval 30 days, false) as readmitted
            from encounters
            join (select encounter_id, sum(direct_cost) as cost from costs group by 1)
                using (encounter_id)
            join (
                select encounter_id, mode(ordered_by) as chooser
                from (from medications union all by name from procedures) group by 1
            ) using (encounter_id)
            join (pivot drgs on drg_system using first(drg_code) group by encounter_id)
                using (encounter_id)
            order by encounter_id
        """)

    def sql(self, query):
        return self.database.sql(query).df()

    @cached_property
    def users(self):
        """For each code, the positions among `stays` of those that have it."""
        rows = self.sql("""
            select code, list(distinct encounter_id[4:]::int - 1) as positions
            from (
                select encounter_id, code from medications
                union all select encounter_id, code from procedures
                union all select encounter_id, code from order_sets
                union all select encounter_id, item_code from costs where item_code not like 'C4%'
            )
            group by code
        """)
        return dict(zip(rows.code, rows.positions, strict=True))

    def practice(self, name):
        return next(each for each in self.truth["practices"] if each["name"] == name)

    def planted(self, role):
        return [each for each in self.truth["exposures"] if each["role"] == role]

    def cohort(self, exposure):
        stays = self.stays
        if codes := exposure["drg_codes"]:
            in_apr = stays["APR-DRG"].str[:3].isin(codes["APR-DRG"])
            stays = stays[in_apr & stays["MS-DRG"].isin(codes["MS-DRG"])]
        exposed = self.users.get(exposure["code"], [])
        return stays.assign(exposed=stays.index.isin(exposed).astype(int))

    def variation_p(self, exposure):
        stays = self.cohort(exposure)
        return stats.chi2_contingency(pd.crosstab(stays.chooser, stays.exposed)).pvalue


def excess(stays):
    """The cost of being exposed, within provider and at equal frailty, and its robust error."""
    design = pd.get_dummies(stays[["exposed", "x_frailty_score", "chooser"]]).to_numpy(float)
    inverse, cost = np.linalg.pinv(design), stays.cost.to_numpy()
    residuals = cost - design @ (inverse @ cost)
    return inverse[0] @ cost, np.linalg.norm(inverse[0] * residuals)


@pytest.fixture(scope="module")
def hospital(tmp_path_factory):
    return Files(tmp_path_factory.mktemp("hospital"))


@pytest.fixture(scope="module")
def driverless(tmp_path_factory):
    return Files(tmp_path_factory.mktemp("driverless"), stays=8000, drivers=False, habits=False)


def test_drivers_cost_what_the_truth_says_and_nothing_when_switched_off(hospital, driverless):
    # Late orders and orders for the sicker are confounded on purpose; the rest are randomised.
    confounded = {"ALBUMIN_25", "CLEVIDIPINE_IV", "ERTAPENEM_IV", "LIBERAL_TRANSFUSION"}
    confounded |= {"CANGRELOR_IV", "NITRIC_OXIDE", "EARLY_ORAL_SWITCH"}
    drivers = hospital.planted("driver")
    plain = [d for d in drivers if d["typical_hour"] < 24 and d["code"] not in confounded]
    found, error = np.transpose([excess(hospital.cohort(driver)) for driver in plain])
    null, null_error = np.transpose([excess(driverless.cohort(driver)) for driver in plain])
    planted = np.array([driver["excess_cost"] for driver in plain])

    assert len(drivers) >= 30 and not driverless.planted("driver")
    assert stats.chi2.sf(np.sum(((found - planted) / error) ** 2), len(plain)) > 0.001
    assert stats.chi2.sf(np.sum((null / null_error) ** 2), len(plain)) > 0.001
    assert np.sum((found / error) ** 2) > 5 * len(plain)


def test_providers_use_drivers_at_their_true_rates(hospital):
    for driver in hospital.planted("driver"):
        seen = hospital.cohort(driver).groupby("chooser").exposed.agg(["sum", "size"])
        true = pd.DataFrame(driver["providers"]).set_index("provider_id")
        assert seen["sum"].to_dict() == true.exposed_stays.to_dict()
        assert seen["size"].to_dict() == true.stays.to_dict()
        assert (abs(seen["sum"] - true.rate * true.stays) < 2 * true.stays**0.5).all()


def test_habits_vary_between_providers_and_uniform_practices_do_not(hospital):
    assert max(map(hospital.variation_p, hospital.planted("habit"))) < 1e-9
    assert min(map(hospital.variation_p, hospital.planted("uniform"))) > 0.001


def test_subspecialists_markers_look_like_practices_until_switched_off(hospital, tmp_path):
    markers = hospital.planted("subspecialist")
    generalists = Files(tmp_path, stays=3000, subspecialists=False)
    assert np.median([*map(hospital.variation_p, markers)]) < 0.001
    assert min(map(generalists.variation_p, markers)) > 0.001
    assert all(excess(hospital.cohort(marker))[0] > 0 for marker in markers)
    assert {marker["excess_cost"] for marker in markers} == {0}


def test_the_cheaper_side_of_some_practices_is_readmitted_more(hospital):
    harmful = [driver for driver in hospital.planted("driver") if driver["cheaper_is_worse"]]
    assert len(harmful) == 2
    for driver in harmful:
        stays = hospital.cohort(driver)
        is_cheaper = stays.exposed == (driver["excess_cost"] < 0)
        assert stays.readmitted[is_cheaper].mean() > 1.5 * stays.readmitted[~is_cheaper].mean()


def pathway_slope(files):
    stays = files.cohort(files.planted("lagged")[0])
    stays["log_days"] = np.log(stays.length_of_stay)
    stays["log_days"] -= stays.groupby("APR-DRG").log_days.transform("mean")
    before = stays[stays.admitted_at < "2024-07-01"].groupby("chooser")
    after = stays[stays.admitted_at >= "2024-07-01"].groupby("chooser")
    return stats.linregress(before.exposed.mean(), after.log_days.mean() - before.log_days.mean())


def test_early_users_of_the_pathway_later_shorten_their_stays(hospital, driverless):
    planted = hospital.truth["lagged_effect"]["log_change_at_full_use"]
    assert pathway_slope(hospital).slope == pytest.approx(planted, abs=0.08)
    assert pathway_slope(driverless).pvalue > 0.001
    assert driverless.truth["lagged_effect"] is None


def test_slow_providers_keep_patients_longer(driverless):
    stays = driverless.stays.assign(log_days=lambda table: np.log(table.length_of_stay))
    stays["log_days"] -= stays.groupby("APR-DRG").log_days.transform("mean")
    pace = pd.DataFrame(driverless.truth["providers"]).set_index("provider_id").pace
    assert stays.groupby("chooser").log_days.mean().corr(pace) > 0.7


def test_complications_move_stays_up_a_family_that_the_seed_knows(hospital):
    families = pd.read_csv(Path(__file__).parents[2] / "seeds" / "drg_families.csv", dtype=str)
    family_of = families.set_index("drg_code").drg_family
    stays = hospital.stays.assign(family=hospital.stays["MS-DRG"].map(family_of))
    complicated = hospital.sql("from diagnoses where present_on_admission = 'N'").encounter_id
    split = stays[stays.family.notna()]
    in_top_tier = (split["MS-DRG"] == split.family).groupby(split.encounter_id.isin(complicated))
    assert in_top_tier.mean()[True] > 2 * in_top_tier.mean()[False]
    for driver in hospital.planted("driver"):
        assert set(family_of[driver["drg_codes"]["MS-DRG"]]) == {driver["drg_family"]["MS-DRG"]}


def test_the_records_are_consistent(hospital):
    stays = hospital.stays
    previous = stays.sort_values("admitted_at").groupby("patient_id").shift().dropna(subset="cost")
    assert len(stays) == 20_000 and stays.encounter_id.is_unique
    assert (previous.discharged_at < stays.admitted_at[previous.index]).all()
    assert (previous.discharge_disposition != "Expired").all()
    assert hospital.sql("from costs where direct_cost <= 0 or quantity < 1").empty
    assert hospital.sql("""
        from costs join encounters using (encounter_id)
        where service_date not between admitted_at::date and discharged_at::date
    """).empty
    assert hospital.sql("""
        select encounter_id from costs join encounters using (encounter_id)
        where item_code like 'ROOM%' group by encounter_id, admitted_at, discharged_at
        having count(distinct service_date) != discharged_at::date - admitted_at::date
    """).empty
    assert hospital.sql("""
        from medications join encounters using (encounter_id)
        where ordered_at not between arrived_at and discharged_at
    """).empty


def test_a_seed_fixes_the_stays_and_density_sets_only_the_events(tmp_path):
    light, dense = (Files(tmp_path / str(n), stays=500, density=n) for n in (40, 360))
    pd.testing.assert_frame_equal(light.stays, dense.stays)
    assert sum(len(dense.sql(f"select 1 from {name}")) for name in EVENTS) == pytest.approx(
        180_000, rel=0.1
    )


@pytest.mark.parametrize("stays", [1, 20])
def test_a_tiny_hospital_has_the_stays_asked_for(tmp_path, stays):
    write_hospital(tmp_path, stays)
    assert len(pd.read_parquet(tmp_path / "encounters.parquet")) == stays
    assert "NaN" not in (tmp_path / "truth.json").read_text()


def test_detail_can_be_left_out_without_changing_any_cost(tmp_path):
    full = Files(tmp_path / "full", stays=200)
    write_hospital(tmp_path / "bare", 200, 7, density=12, item_groups=False)
    write_hospital(tmp_path, 200, 7, density=12, itemised=False, ordered_by=False)
    bare = pd.read_parquet(tmp_path / "bare" / "costs.parquet")
    totals = pd.read_parquet(tmp_path / "costs.parquet")
    assert list(totals) == ["encounter_id", "direct_cost", "variable_cost"]
    assert totals.direct_cost.to_numpy() == pytest.approx(full.stays.cost.to_numpy())
    assert set(full.sql("from costs")) - set(bare) == {"item_group"}
    assert "ordered_by" not in pd.read_parquet(tmp_path / "medications.parquet")
    assert full.truth["practices"] == json.loads((tmp_path / "truth.json").read_text())["practices"]


def test_everyday_practices_are_many_and_hold_about_three_percent_of_cost(hospital):
    real = [each for each in hospital.truth["practices"] if each["true_money"]]
    everyday = [each for each in real if "large_driver" not in each["tags"]]
    year = hospital.stays.query("discharged_at >= '2025-01-01'").cost.sum()
    assert 35 <= len(everyday) <= 60
    assert 0.025 < sum(each["true_money"] for each in everyday) / year < 0.04
    assert {each["lever"] for each in everyday} == {"use", "quantity", "product", "price"}
    assert len(real) - len(everyday) == 33 - 2 + 1  # less the two harmful, plus the pathway
    claims = [(code, each["lever"]) for each in real for code in each["codes"]]
    assert len(claims) == len(set(claims))
    assert {code for code, _ in claims} <= {
        *hospital.users,
        *hospital.sql("select distinct item_code from costs").item_code,
    }


def test_nobody_differs_without_habits_or_drivers_but_the_traps_remain(hospital, driverless):
    assert not any(each["true_money"] or each["owners"] for each in driverless.truth["practices"])
    for code in "IRON_IV", "ACETAMINOPHEN_IV", "DOCUSATE_PO":
        everywhere = {"code": code, "drg_codes": None}
        assert hospital.variation_p(everywhere) < 1e-9
        assert driverless.variation_p(everywhere) > 0.001
    prices = (
        driverless.sql("""
        select item_code, facility_id, sum(direct_cost) / sum(quantity) as price
        from costs join encounters using (encounter_id)
        where item_code in ('ROOM_WARD', 'ROOM_ICU', 'STENT') group by all
    """)
        .groupby("item_code")
        .price
    )
    assert prices.size().to_dict() == {"ROOM_WARD": 3, "ROOM_ICU": 2, "STENT": 2}
    assert (prices.max() / prices.min())["ROOM_WARD"] > 1.2
    assert (prices.max() / prices.min())["STENT"] < 1.02
    service = pd.DataFrame(driverless.truth["providers"]).set_index("provider_id").service
    stays = driverless.stays
    days = stays.length_of_stay.groupby(stays.provider_id.map(service) == "Critical care").mean()
    assert days[True] > 2 * days[False]


def test_an_order_and_its_cost_lines_share_a_name_and_a_quantity_but_no_code(hospital):
    both = hospital.sql("""
        with billed as (
            select encounter_id, item_code, sum(quantity) as billed
            from costs where description = 'Iron sucrose IV' group by all
        )
        from (from medications where description = 'Iron sucrose IV')
        full join billed using (encounter_id)
    """)
    assert (both.quantity == both.billed).all() and (both.code != both.item_code).all()
    assert {*both.code, *both.item_code} == set(hospital.practice("Intravenous iron")["codes"])


def test_a_consultants_habit_is_theirs_and_not_the_attendings(hospital):
    orders = hospital.sql("from procedures where code = 'FUNGAL_PANEL'")
    assert set(hospital.practice("Fungal marker panels")["owners"]) < set(orders.ordered_by)
    assert set(orders.ordered_by).isdisjoint(hospital.stays.provider_id)


def test_the_money_in_a_price_can_be_read_from_the_cost_lines(hospital):
    bought = hospital.sql("""
        select facility_id, sum(direct_cost) as cost, sum(quantity) as units
        from costs join encounters using (encounter_id)
        where item_code = 'COMPRESSION_SLEEVES' and year(discharged_at) = 2025 group by all
    """).set_index("facility_id")
    above = bought.cost - bought.units * bought.cost.sum() / bought.units.sum()
    owners = hospital.practice("The price of compression sleeves")["owners"]
    assert owners == pytest.approx(above[above > 0].to_dict(), rel=0.06)


def test_simulated_discharges_have_the_published_layout(tmp_path):
    write_sparcs(tmp_path, 500)
    ours = pd.read_csv(tmp_path / "discharges.csv", thousands=",")
    published = pd.read_csv(next(public_data("sparcs").glob("2022*")), nrows=1)
    assert list(ours) == list(published)
    assert len(ours) == 500 and (ours["Total Costs"] > 0).all()
