"""The demo's hypotheses, worked out again with pandas and SciPy from its raw files."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import false_discovery_control, fisher_exact

from costvar.demo import write_demo
from costvar.fisher import CELLS

DRG = ["drg_system", "drg_code"]
EXPOSURE = ["domain", "exposure_code"]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("raw")
    write_demo(folder)
    return lambda name: pd.read_parquet(folder / f"{name}.parquet")


@pytest.fixture(scope="module")
def hypotheses(demo):
    return demo.sql("select * from marts.hypotheses")


@pytest.fixture(scope="module")
def stays(demo):
    return demo.sql("select * from marts.stay_costs")


def raw_exposures(files):
    found = [files("diagnoses").assign(domain="diagnosis")]
    for domain in ("medication", "procedure", "order_set"):
        orders = files(f"{domain}s").merge(files("encounters"), on="encounter_id")
        opens = orders.arrived_at.fillna(orders.admitted_at)
        during = orders.ordered_at.isna() | orders.ordered_at.between(opens, orders.discharged_at)
        given = orders.status.ne("cancelled") if "status" in orders else True
        found.append(orders[during & given].assign(domain=domain))
    exposures = pd.concat(found).rename(columns={"code": "exposure_code"})
    return exposures[["encounter_id", *EXPOSURE]].drop_duplicates()


@pytest.mark.parametrize("side", ["high", "low"])
def test_counts_agree_with_a_recount_of_the_raw_files(files, stays, hypotheses, side):
    stays = stays[stays.groupby(DRG).encounter_id.transform("size") >= 50]
    if side == "low":
        stays = stays[~stays.is_cut_short]
    stays = stays.assign(outliers=stays.outlier == side, others=stays.outlier != side)
    groups = ["outliers", "others"]
    exposed = stays.merge(raw_exposures(files)).groupby(DRG + EXPOSURE)[groups].sum()
    unexposed = stays.groupby(DRG)[groups].sum() - exposed
    expected = exposed.add_suffix("_exposed").join(unexposed.add_suffix("_unexposed"))

    built = hypotheses[hypotheses.side == side].set_index(DRG + EXPOSURE)
    pd.testing.assert_frame_equal(built[CELLS].sort_index(), expected[CELLS].sort_index())
    assert (built.outliers_exposed == 0).any() and (built.others_exposed == 0).any()


def test_p_odds_ratio_and_q_agree_with_scipy(hypotheses):
    for row in pd.concat([hypotheses.nsmallest(100, "rank"), hypotheses[::997]]).itertuples():
        expected = fisher_exact(np.reshape([getattr(row, cell) for cell in CELLS], (2, 2)))
        assert (row.odds_ratio, row.p_value) == pytest.approx(expected, rel=1e-9, nan_ok=True)
    expected_q = false_discovery_control(hypotheses.p_value)
    np.testing.assert_allclose(hypotheses.q_value, expected_q, rtol=1e-9)


def test_a_row_is_a_duplicate_when_its_twin_drg_has_a_lower_p(stays, hypotheses):
    pairs = stays[["encounter_id", *DRG]].merge(stays, on="encounter_id", suffixes=("", "_twin"))
    twin = [f"{name}_twin" for name in DRG]
    pairs = pairs[pairs.drg_system != pairs.drg_system_twin].groupby(DRG + twin).size()
    twins = pd.DataFrame(pairs.groupby(DRG).idxmax().tolist(), columns=DRG + twin)
    others = hypotheses[[*DRG, "side", *EXPOSURE, "p_value"]]
    others = others.rename(columns={name: f"{name}_twin" for name in [*DRG, "p_value"]})
    both = hypotheses.merge(twins, how="left").merge(others, how="left")
    assert both.is_duplicate.any()
    assert (both.is_duplicate == (both.p_value_twin < both.p_value * (1 - 1e-10))).all()


def test_ranks_run_from_one_in_order_of_p_and_skip_duplicates(hypotheses):
    assert (hypotheses["rank"].isna() == hypotheses.is_duplicate).all()
    ranked = hypotheses.dropna(subset="rank").sort_values("rank")
    assert ranked["rank"].tolist() == list(range(1, len(ranked) + 1))
    assert ranked.log10_p.is_monotonic_increasing


def test_reconciliation_holds_every_stay_and_every_cent(demo, files, stays):
    fates = demo.sql("select * from marts.reconciliation").set_index("reason")
    once = stays.drop_duplicates("encounter_id")
    assert fates.stays.sum() == files("encounters").encounter_id.nunique()
    assert fates.stays["scored"] == len(once)
    assert fates.direct_cost["scored"] == pytest.approx(once.direct_cost.sum(), abs=0.005)
    total = float(files("costs").direct_cost.sum())
    assert fates.direct_cost.sum() == pytest.approx(total, abs=0.005)


def test_dbts_unit_test_of_the_counts_ran(demo):
    assert "PASS int_contingency_counts::outliers_are_counted_against_all_other_stays" in demo.log
