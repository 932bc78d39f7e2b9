"""`connector: tuva`: worked claims beside a simulated system, and the public sample."""

from decimal import Decimal

import duckdb
import pandas as pd
import pytest

from benchmarks.simulators.standards import stay_costs, write_standard
from building import build, public_data
from costvar.demo import write_hospital
from input_files import lines, rows, write

MODELS = ["--select", "+quality_input", "--exclude-resource-type", "test"]
COLUMNS = (
    "person_id,claim_id,bill_type_code,claim_start_date,claim_end_date,admission_date,paid_date,"
    "discharge_disposition_code,data_source,drg_code,drg_code_type,facility_npi,claim_line_number,"
    "revenue_center_code,allowed_amount,paid_amount,service_unit_quantity,diagnosis_code_1,"
    "diagnosis_code_25,diagnosis_poa_25,procedure_code_1,procedure_date_1"
)


def claim(name, bill, first, last, amounts, admitted=None, paid=None, status="01", **more):
    """The lines of one claim of March 2021. Its patient is its name without the last character."""
    days = [f"2021-03-{day:02}" if day else "" for day in (first, last, admitted, paid)]
    header = [name[:-1], name, bill, *days, status, more.get("source", "lines")]
    header += [more.get("drg", "470"), "ms-drg", "F"]
    codes = f"M17.11,J189,N,0SRC0J9,{days[0]}"
    amounts = {"0120": amounts} if isinstance(amounts, int) else amounts
    return [
        f"{','.join(header)},{number},{code},{amount},1,2,{codes}"
        for number, (code, amount) in enumerate(amounts.items(), 1)
    ]


CLAIMS = [
    *claim("itemsA", "0111", 1, 4, {"120": 900, "250": 60, "0300": 40, "1": 1000}),
    *claim("equalA", "111", 1, 4, {"0120": 50, "0250": 50}),
    *claim("wholeA", "111", 1, 4, {"0120": 700, "0250": 700, "0300": 700}, source="headers"),
    *claim("firstA", "111", 1, 4, {"0250": 800, "0120": 0, "0300": ""}, source="headers"),
    *(
        line
        for amount in (100, -100, 120)
        for line in claim(
            "undoneA", "111", 1, 4, {"0120": amount, "0250": amount}, source="headers"
        )
    ),
    *claim("twiceA", "111", 1, 4, 300) * 2,
    *claim("interimA", "112", 1, 10, 100, admitted=1, status="30", drg="001"),
    *claim("interimB", "113", 11, 20, 200, admitted=1, status="30"),
    *claim("interimC", "114", 21, 25, 400, admitted=1, status="20"),
    *claim("interimD", "115", 1, 25, 5, admitted=1),
    *claim("growingA", "112", 1, 10, 100, status="30"),
    *claim("growingB", "117", 1, 20, 250),
    *claim("replacedC", "111", 1, 4, 100, paid=10, drg="469"),
    *claim("replacedB", "117", 1, 4, 110, paid=11),
    *claim("replacedA", "11I", 2, 4, 120, paid=12),
    *claim("sameA", "111", 1, 4, 100),
    *claim("sameA", "117", 1, 4, 130),
    *claim("voidA", "111", 1, 4, 100),
    *claim("voidB", "118", 1, 4, 100),
    *claim("rebilledA", "111", 1, 4, 100, drg="469"),
    *claim("rebilledB", "111", 1, 4, -100, drg="469"),
    *claim("rebilledC", "111", 1, 4, 140),
    *claim("resentA", "111", 1, 4, 100),
    *claim("resentB", "111", 1, 4, 100),
    *claim("againA", "111", 1, 4, 100),
    *claim("againB", "111", 1, 4, -100),
    *claim("againC", "111", 1, 4, 100),
    *claim("creditA", "111", 1, 4, 100),
    *claim("creditB", "117", 1, 4, -20),
    *claim("backA", "111", 1, 4, 100),
    *claim("backB", "111", 4, 8, 200),
    *claim("payersA", "111", 1, 4, 500),
    *claim("payersB", "111", 1, 4, 90, source="second"),
    *claim("openA", "112", 1, 30, 100, status="30"),
    *claim("tailA", "114", 21, 25, 100, admitted=1),
    *claim("smudgedA", "111", 1, 4, {"0120": 100, "0250": "#REF!"}),
    *claim("nursingA", "211", 1, 30, 9000),
    *claim("clinicA", "131", 1, 1, {"0450": 80}),
]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tuva")
    write_hospital(folder / "hospital", 300, density=20)
    write_standard("tuva", folder / "hospital", folder / "input")
    write(folder / "input/medical_claim", cases=lines(COLUMNS, CLAIMS))
    write(
        folder / "input/eligibility",
        cases="patient_id,gender,birth_date\nitems,female,1951-03-02\nitems,female,1951-03-02\n",
    )
    write(
        folder / "input",
        encounter="""
            encounter_id,person_id,encounter_type,encounter_start_date,encounter_end_date
            V1,items,acute inpatient,2021-03-01,2021-03-04
            V2,items,office visit,2021-03-20,2021-03-20
        """,
        medication="""
            person_id,encounter_id,source_code,rxnorm_code,prescribing_date
            items,V1,local,1191,
            items,,heparin,,2021-03-02
            items,V2,statin,,2021-03-20
        """,
        lab_result="""
            person_id,source_order_code,source_component_code,result,result_datetime,status
            items,BMP,2951-2,131,2021-03-01 10:00,final
            items,BMP,2951-2,999,2021-03-01 09:00,entered-in-error
        """,
    )
    return build(folder, *MODELS, connector="tuva", input_dir=folder / "input")


def test_every_simulated_stay_is_usable_at_its_true_cost(built):
    query = """
        select direct_cost::text, reason from int_stays_with_cost_and_drg
        where stay_key like 'SIM%' order by stay_key
    """
    found = [(Decimal(cost), reason) for cost, reason in rows(built, query)]
    assert found == [(cost, None) for cost in stay_costs(built.folder / "hospital")]
    assert rows(built, "select cost_basis from stg_provenance") == [("allowed amount",)]


def test_interim_replaced_void_and_repeated_claims_are_netted(built):
    query = """
        select stay_key, coalesce(reason, direct_cost::int::text) from int_stays_with_cost_and_drg
        where stay_key not like 'SIM%'
    """
    assert dict(rows(built, query)) == {
        **{"itemsA": "1000", "equalA": "100", "wholeA": "700", "firstA": "800", "twiceA": "300"},
        **{"interimA": "705", "growingB": "250", "replacedA": "120", "sameA": "130"},
        **{"rebilledC": "140", "creditA": "80", "backA": "100", "backB": "200", "payersA": "500"},
        **{"undoneA": "120", "resentA": "100", "againC": "100"},
        **{"openA": "still_open", "tailA": "missing_cost", "smudgedA": "unreadable_cost"},
    }
    query = """
        select discharged_at::date::text, disposition_group, drg_code
        from int_stay_dates join int_final_drgs using (stay_key) where stay_key = 'interimA'
    """
    assert rows(built, query) == [("2021-03-25", "died", "470")]


def test_every_cent_of_the_claims_is_in_a_stay_or_has_its_reason(built):
    folder = built.folder / "input/medical_claim"
    given = sum(
        duckdb.sql(
            f"select sum(try_cast(allowed_amount as decimal(18, 2))) from '{path}'"
        ).fetchall()[0][0]
        for path in folder.iterdir()
    )
    query = (
        "select check_name, direct_cost::text from quality_input where check_name like 'claims%'"
    )
    reasons = {name: Decimal(money) for name, money in rows(built, query)}
    [(in_stays,)] = rows(built, "select sum(direct_cost)::text from int_stays_with_cost_and_drg")
    assert Decimal(in_stays) + sum(reasons.values()) == given
    assert reasons["claims_not_inpatient"] == 300 * 150 + 9000 + 80
    assert (reasons["claims_void"], reasons["claims_second_payer"]) == (200, 90)


def test_lines_are_items_and_a_whole_claims_amount_is_the_cost_of_none(built):
    query = """
        select encounter_id, item_code, cost_category, quantity, direct_cost from input_costs
        where encounter_id in ('itemsA', 'firstA') and coalesce(item_code, '') <> '0300'
        order by all
    """
    assert rows(built, query) == [
        ("firstA", "0120", "Room and board", 2, 0),
        ("firstA", "0250", "Pharmacy", 2, 0),
        ("firstA", None, "Not itemised", None, 800),
        ("itemsA", "0120", "Room and board", 2, 900),
        ("itemsA", "0250", "Pharmacy", 2, 60),
    ]


def test_codes_on_claims_and_clinical_rows_reach_their_stay(built):
    query = """
        select code, is_principal, always_on_admission, early_events, early_mean
        from int_event_tallies join int_usable_stays using (stay_id) join stg_codes using (code_id)
        where encounter_id = 'itemsA' group by all order by 1
    """
    assert rows(built, query) == [
        ("0SRC0J9", True, None, 1, None),
        ("1191", False, None, 0, None),
        ("2951-2", False, None, 1, 131),
        ("J189", False, False, 0, None),
        ("M1711", True, None, 1, None),
        ("heparin", False, None, 1, None),
    ]
    query = "select age, sex from stg_encounters where encounter_id = 'itemsA'"
    assert rows(built, query) == [(69, "female")]


def test_the_public_sample_in_a_warehouse_has_each_claims_paid_amount_once(tmp_path):
    claims = pd.read_csv(public_data("tuva_demo") / "medical_claim.csv.gz", dtype=str)
    with duckdb.connect(tmp_path / "costvar.duckdb") as warehouse:
        warehouse.sql("create schema layer; create table layer.claims as from claims")
        warehouse.sql("create table layer.cpi as select date '2018-01-01' as month, 90 as value")
    settings = {"input_schema": "layer", "table_names": {"medical_claim": "claims"}}
    settings["table_names"]["price_index"] = "cpi"
    built = build(tmp_path, *MODELS, env={"COSTVAR_SOURCE": ""}, connector="tuva", **settings)
    paid = (
        claims[claims.bill_type_code.str.startswith("11")].groupby("claim_id").paid_amount.first()
    )
    query = "select stay_key, direct_cost from int_stays_with_cost_and_drg"
    assert len(paid) == 18 and dict(rows(built, query)) == paid.astype(float).to_dict()
    assert rows(built, "select cost_basis from stg_provenance") == [("paid amount",)]
    assert rows(built, "select value from input_price_index") == [(90,)]
