"""Features, intervals and their marts under dbt: what must, and must not, move a prediction."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import r2_score, root_mean_squared_error

from building import build
from costed_stays import interval_score
from costvar.demo import write_hospital

MARTS = ("stay_costs", "drg_models", "calibration_curves", "cost_fifths", "feature_importance")
SELECTION = ("--indirect-selection", "cautious", "--select", *(f"+{mart}" for mart in MARTS))
TOP_FEATURES = 60


def built(folder, tables, **settings):
    (folder / "input").mkdir()
    for name, table in tables.items():
        table.to_parquet(folder / "input" / f"{name}.parquet", index=False)
    settings = {"input_dir": folder / "input", "top_features": TOP_FEATURES, **settings}
    return build(folder, *SELECTION, **settings)


def mart(run, name):
    return run.sql(f"from marts.{name} order by all")


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    """A small hospital whose prices double over three years, as its index says."""
    folder = tmp_path_factory.mktemp("hospital")
    write_hospital(folder, stays=1500, seed=5)
    tables = {path.stem: pd.read_parquet(path) for path in folder.glob("*.parquet")}
    months = pd.period_range("2023-01", "2025-12", freq="M")
    index = pd.Series(np.linspace(1, 2, len(months)), months)
    stays = tables["encounters"].set_index("encounter_id")
    prices = stays["discharged_at"].dt.to_period("M").map(index)
    costs = tables["costs"].groupby("encounter_id")["direct_cost"].sum().astype(float) * prices
    tables["costs"] = costs.round(2).rename("direct_cost").reset_index()
    tables["price_index"] = pd.DataFrame(
        {"month": months.to_timestamp(), "value": index.to_numpy()}
    )
    return tables


@pytest.fixture(scope="module")
def crossfit(tmp_path_factory, tables):
    return built(tmp_path_factory.mktemp("crossfit"), tables)


@pytest.fixture(scope="module")
def paper(tmp_path_factory, tables):
    """The other method, with all that is not the patient's state changed, and one stay's cost."""
    stays, costs = tables["encounters"].copy(), tables["costs"].copy()
    for column in "race", "ethnicity", "payer", "facility_id", "provider_id", "admission_source":
        stays[column] = stays[column].to_numpy()[::-1]
    costs.loc[0, "direct_cost"] *= 20
    changed = {**tables, "encounters": stays, "costs": costs}
    del changed["medications"], changed["order_sets"]
    return built(tmp_path_factory.mktemp("paper"), changed, method="paper", min_drg_stays=60)


def test_late_facts_row_order_and_threads_change_no_table(tmp_path, tables, crossfit):
    stays = tables["encounters"].merge(tables["costs"])
    late_labs = stays[["encounter_id"]].assign(
        code="A_LATE_LAB",
        measured_at=stays["admitted_at"] + pd.Timedelta(hours=48, minutes=1),
        value=stays["direct_cost"],
    )
    # Only a patient's last stay, since an earlier stay's diagnoses are history.
    last = stays.sort_values("admitted_at").drop_duplicates("patient_id", keep="last")
    dear = last.loc[last["direct_cost"] > stays["direct_cost"].median(), ["encounter_id"]]
    complications = dear.assign(code="A00.0", present_on_admission="N", is_principal=False)
    drgs = tables["drgs"]
    changed = {
        **tables,
        "measurements": pd.concat([tables["measurements"], late_labs]),
        "diagnoses": pd.concat([tables["diagnoses"], complications]),
        "drgs": drgs.assign(drg_code=drgs["drg_code"].str.replace(r"-\d$", "-1", regex=True)),
    }
    shuffled = {name: table.sample(frac=1, random_state=0) for name, table in changed.items()}
    other = built(tmp_path, shuffled, env={"COSTVAR_THREADS": "1"})
    for name in (*MARTS, "shap_values"):
        assert len(mart(crossfit, name))
        pd.testing.assert_frame_equal(mart(other, name), mart(crossfit, name), check_exact=True)


def test_expected_cost_sees_neither_method_orders_provider_race_nor_own_cost(
    tables, crossfit, paper
):
    query = """
        select encounter_id, fold, expected_cost from costvar_work.int_expected_costs
        join costvar_work.expected_scores using (stay_id)
        join costvar_work.int_usable_stays using (stay_id)
        order by encounter_id"""
    before, after = (run.sql(query).set_index("encounter_id") for run in (crossfit, paper))
    same_fold = before["fold"] == before.at[tables["costs"].at[0, "encounter_id"], "fold"]
    pd.testing.assert_frame_equal(before[same_fold], after[same_fold], check_exact=True)
    assert (before["expected_cost"] != after["expected_cost"])[~same_fold].all()


def test_every_stay_is_scored_at_its_own_prices_and_expected_cost_adds_up(crossfit):
    stays = mart(crossfit, "stay_costs")
    assert stays.groupby("drg_system").size().tolist() == [1500, 1500]
    assert stays["expected_cost"].sum() == pytest.approx(stays["direct_cost"].sum(), rel=1e-6)
    by_year = (
        stays["outlier"].groupby(stays["discharge_month"].dt.year).value_counts(normalize=True)
    )
    assert (by_year.unstack()[["high", "low"]] - 0.25).abs().max(axis=None) < 0.05


@pytest.mark.parametrize(("method", "scale"), [("crossfit", np.log), ("paper", np.asarray)])
def test_shap_values_add_up_to_each_prediction(request, method, scale):
    run = request.getfixturevalue(method)
    sums = mart(run, "shap_values").groupby(["encounter_id", "drg_system"])["shap_value"]
    assert sums.size().max() == 22
    np.testing.assert_allclose(sums.sum(), scale(mart(run, "stay_costs")["predicted_cost"]))


def test_metrics_are_those_of_the_test_stays(paper):
    model = mart(paper, "drg_models").nlargest(1, "stays").iloc[0]
    stays = mart(paper, "stay_costs").query(
        "drg_system == @model.drg_system and drg_code == @model.drg_code"
    )
    shares = stays["split"].value_counts(normalize=True)[["train", "calibration", "test"]]
    np.testing.assert_allclose(shares, [0.65, 0.1, 0.25], atol=0.03)
    is_test = stays["split"] == "test"
    cost, median = stays.loc[is_test, "direct_cost"], stays.loc[is_test, "predicted_cost"]
    line = stats.linregress(median, cost)
    plain = interval_score(cost, *stays.loc[~is_test, "direct_cost"].quantile([0.25, 0.75]))
    own = interval_score(cost, stays.loc[is_test, "lower_cost"], stays.loc[is_test, "upper_cost"])
    expected = {
        "r2": r2_score(cost, median),
        "rmse": root_mean_squared_error(cost, median),
        "calibration_intercept": line.intercept,
        "calibration_slope": line.slope,
        "interval_skill": 1 - own / plain,
        "high_share": (stays["outlier"] == "high").mean(),
    }
    assert model[list(expected)].to_dict() == pytest.approx(expected)


def test_an_indicator_is_one_for_just_the_stays_that_lack_its_feature(paper):
    marks = mart(paper, "shap_values").query("kind == 'missing'")
    recorded = paper.sql("""
        select encounter_id, 'Missing: ' || feature as feature from costvar_work.int_feature_values
        join costvar_work.int_features using (feature_id)
        join costvar_work.int_usable_stays using (stay_id)""")
    marks = marks.merge(recorded, how="left", indicator=True)
    assert set(marks["feature_value"]) == {0, 1}
    assert marks["feature_value"].eq(marks["_merge"] == "left_only").all()


@pytest.mark.parametrize("method", ["crossfit", "paper"])
def test_fifths_have_the_means_and_standard_errors_of_their_test_stays(request, method):
    run = request.getfixturevalue(method)
    top = mart(run, "cost_fifths").query("fifth == 5").nlargest(1, "stays").iloc[0]
    stays = mart(run, "stay_costs").query(
        "drg_system == @top.drg_system and drg_code == @top.drg_code and split == 'test'"
    )
    width = stays.nlargest(len(stays) // 5, "predicted_cost").eval("upper_cost - lower_cost")
    assert (top["width_mean"], top["width_se"]) == pytest.approx((width.mean(), width.sem()))


def test_status_says_how_a_small_drg_was_treated(crossfit, paper):
    for run, least, status in (crossfit, 50, "borrowed"), (paper, 60, "not scored"):
        models = mart(run, "drg_models")
        assert models["status"].str.startswith(status).equals(models["stays"] < least)


def test_the_pivot_holds_each_drgs_least_missing_features(paper):
    cohort = paper.sql("select mode(cohort_id) from costvar_work.int_paper_slots").iat[0, 0]
    wide = paper.sql(f"from costvar_work.int_paper_slots where cohort_id = {cohort}")
    values = paper.sql("from costvar_work.int_feature_values").merge(wide[["stay_id"]])
    commonest = values["feature_id"].value_counts()[:TOP_FEATURES]
    assert wide.filter(like="slot_").count().tolist() == commonest.tolist()
