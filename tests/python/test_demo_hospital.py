"""The simulator's files bear out its truth file, judged from the files alone."""

import json
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy import stats

from benchmarks.simulators.sparcs import write_sparcs
from building import public_data
from costvar.demo import write_hospital

EVENTS = ["medications", "procedures", "order_sets", "diagnoses", "measurements"]


class Files:
    def __init__(self, folder, **options):
        write_hospital(folder, **{"stays": 33_000, "seed": 7, "density": 12, **options})
        self.truth = json.loads((folder / "truth.json").read_text())
        self.database = duckdb.connect()
        for path in folder.glob("*.parquet"):
            self.database.execute(f"create table {path.stem} as from '{path}'")
        self.database.execute("""
            create table exposures as
            select encounter_id, code from medications
            union select encounter_id, code from procedures
            union select encounter_id, code from order_sets
            union select encounter_id, item_code from costs
        """)
        self.stays = self.sql("""
            select *, coalesce(operating_provider_id, provider_id) as chooser,
                coalesce(lead(admitted_at) over (partition by patient_id order by admitted_at)
                    < discharged_at + interval 30 days, false) as readmitted
            from encounters
            join (select encounter_id, sum(direct_cost) as cost from costs group by 1)
                using (encounter_id)
            join (pivot drgs on drg_system using first(drg_code) group by encounter_id)
                using (encounter_id)
            order by encounter_id
        """)

    def sql(self, query):
        return self.database.sql(query).df()

    def planted(self, role):
        return [each for each in self.truth["exposures"] if each["role"] == role]

    def cohort(self, exposure):
        stays = self.stays
        if codes := exposure["drg_codes"]:
            in_apr = stays["APR-DRG"].str[:3].isin(codes["APR-DRG"])
            stays = stays[in_apr & stays["MS-DRG"].isin(codes["MS-DRG"])]
        exposed = self.sql(f"from exposures where code = '{exposure['code']}'").encounter_id
        return stays.assign(exposed=stays.encounter_id.isin(set(exposed)).astype(int))

    def variation_p(self, exposure):
        stays = self.cohort(exposure)
        return stats.chi2_contingency(pd.crosstab(stays.chooser, stays.exposed)).pvalue


def excess(stays):
    fit = smf.ols("cost ~ exposed + C(chooser) + x_frailty_score", stays).fit(cov_type="HC1")
    return fit.params["exposed"], fit.bse["exposed"]


@pytest.fixture(scope="module")
def hospital(tmp_path_factory):
    return Files(tmp_path_factory.mktemp("hospital"))


@pytest.fixture(scope="module")
def driverless(tmp_path_factory):
    return Files(tmp_path_factory.mktemp("driverless"), drivers=False)


def test_drivers_cost_what_the_truth_says_and_nothing_when_switched_off(hospital, driverless):
    # Late orders and orders for the sicker are confounded on purpose; the rest are randomised.
    confounded = {"ALBUMIN_25", "CLEVIDIPINE_IV", "ERTAPENEM_IV", "LIBERAL_TRANSFUSION"}
    confounded |= {"CANGRELOR_IV", "NITRIC_OXIDE", "EARLY_ORAL_SWITCH"}
    drivers = hospital.planted("driver")
    plain = [d for d in drivers if d["typical_hour"] < 24 and d["code"] not in confounded]
    found, error = np.transpose([excess(hospital.cohort(driver)) for driver in plain])
    null, null_error = np.transpose([excess(driverless.cohort(driver)) for driver in plain])
    truth = np.array([driver["excess_cost"] for driver in plain])

    assert len(drivers) >= 30 and not driverless.planted("driver")
    assert stats.chi2.sf(np.sum(((found - truth) / error) ** 2), len(plain)) > 0.001
    assert stats.chi2.sf(np.sum((null / null_error) ** 2), len(plain)) > 0.001
    assert np.sum((found / error) ** 2) > 10 * len(plain)


def test_providers_use_drivers_at_their_true_rates(hospital):
    for driver in hospital.planted("driver"):
        seen = hospital.cohort(driver).groupby("chooser").exposed.agg(["sum", "size"])
        truth = pd.DataFrame(driver["providers"]).set_index("provider_id")
        assert seen["sum"].to_dict() == truth.exposed_stays.to_dict()
        assert seen["size"].to_dict() == truth.stays.to_dict()
        assert (abs(seen["sum"] - truth.rate * truth.stays) < 2 * truth.stays**0.5).all()


def test_habits_vary_between_providers_and_uniform_practices_do_not(hospital):
    assert max(map(hospital.variation_p, hospital.planted("habit"))) < 1e-9
    assert min(map(hospital.variation_p, hospital.planted("uniform"))) > 0.001


def test_subspecialists_markers_look_like_practices_until_switched_off(hospital, tmp_path):
    markers = hospital.planted("subspecialist")
    generalists = Files(tmp_path, subspecialists=False)
    assert max(map(hospital.variation_p, markers)) < 0.001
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
    assert len(stays) == 33_000 and stays.encounter_id.is_unique
    assert (previous.discharged_at < stays.admitted_at[previous.index]).all()
    assert (previous.discharge_disposition != "Expired").all()
    assert hospital.sql("from costs where direct_cost <= 0").empty
    assert hospital.sql("""
        from medications join encounters using (encounter_id)
        where ordered_at not between arrived_at and discharged_at
    """).empty


def test_a_seed_fixes_the_stays_and_density_sets_only_the_events(tmp_path):
    light, dense = (Files(tmp_path / str(n), stays=1000, density=n) for n in (40, 360))
    pd.testing.assert_frame_equal(light.stays, dense.stays)
    assert sum(len(dense.sql(f"select 1 from {name}")) for name in EVENTS) == pytest.approx(
        360_000, rel=0.1
    )


@pytest.mark.parametrize("stays", [1, 20])
def test_a_tiny_hospital_has_the_stays_asked_for(tmp_path, stays):
    write_hospital(tmp_path, stays)
    assert len(pd.read_parquet(tmp_path / "encounters.parquet")) == stays


def test_simulated_discharges_have_the_published_layout(tmp_path):
    write_sparcs(tmp_path, 500)
    ours = pd.read_csv(tmp_path / "discharges.csv", thousands=",")
    published = pd.read_csv(next(public_data("sparcs").glob("2022*")), nrows=1)
    assert list(ours) == list(published)
    assert len(ours) == 500 and (ours["Total Costs"] > 0).all()
