"""Each data test that guards a publication passes on the demo, and fails on a planted fault."""

import json
import shutil

import duckdb
import pytest

IN_A_DRG = "where drg_code = (select mode(drg_code) from marts.stay_costs)"
FAULTS = {
    "money_reconciles_to_the_input": [
        "reconciliation set direct_cost = direct_cost - 0.01",
        "stay_costs set direct_cost = direct_cost + 1 where rowid = 0",
    ],
    "bounds_are_in_order": [
        "stay_costs set lower_cost = upper_cost + 1 where rowid = 0",
        "headline set money_high = money_at_stake - 1",
    ],
    "parts_sum_to_the_headline": [
        "opportunities set money_at_stake = 0 where rank = 1",
        "practice_use set money_at_stake = 1.01 * money_at_stake",
    ],
    "tables_sum_to_their_drg": [
        "hypotheses set others_exposed = others_exposed + 1 where rank = 9"
    ],
    "flag_rates_are_not_far_beyond_chance": [
        f"stay_costs set upper_cost = lower_cost {IN_A_DRG}",
        f"stay_costs set lower_cost = 1 {IN_A_DRG}",
    ],
    "flag_rates_are_near_nominal": [f"stay_costs set upper_cost = predicted_cost {IN_A_DRG}"],
}


@pytest.fixture(scope="module")
def warehouse(demo, tmp_path_factory):
    with duckdb.connect(shutil.copy(demo.database, tmp_path_factory.mktemp("faults"))) as copy:
        yield copy


@pytest.mark.parametrize(
    ("test", "fault"), [(test, fault) for test in FAULTS for fault in FAULTS[test]]
)
def test_a_planted_fault_fails_its_test(demo, warehouse, test, fault):
    assert warehouse.execute(demo.compiled(test)).fetchall() == []
    warehouse.execute(f"begin; update marts.{fault}")
    failures = warehouse.execute(demo.compiled(test)).fetchall()
    warehouse.execute("rollback")
    assert failures


def test_the_guards_are_errors_and_run_before_publishing(demo):
    nodes = json.loads((demo.folder / "target/manifest.json").read_text())["nodes"]
    for test in list(FAULTS)[:-1]:
        assert nodes[f"test.costvar.{test}"]["config"]["severity"].lower() == "error"
        assert demo.log.index(f"PASS {test}") < demo.log.index("model costvar_work.publish")
