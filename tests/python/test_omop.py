"""`connector: omop`: worked visits beside a simulated system, and the public sample."""

from decimal import Decimal
from types import SimpleNamespace

import duckdb
import pandas as pd
import pytest

from benchmarks.simulators.standards import stay_costs, write_standard
from building import build, public_data
from costvar.demo import write_hospital
from costvar.inputs import connectors
from input_files import rows, write

# In CDM 5.3's names. The simulated system has 5.4's.
CASES = {
    "visit_occurrence": """
        visit_occurrence_id,person_id,visit_concept_id,visit_start_date,visit_start_datetime,visit_end_date,visit_type_concept_id,visit_source_value,discharge_to_concept_id
        -11,-91,9203,2021-03-01,2021-03-01 22:00:00,2021-03-01,,,
        -12,-91,9201,2021-03-02,2021-03-02 03:00:00,2021-03-05,,,8546
        -13,-91,9202,2021-04-20,,2021-04-20,,,
        -14,-92,262,2021-03-01,,2021-03-05,,,0
        -15,-93,0,2021-03-01,,2021-03-02,,Inpatient,
        -16,-94,8870,2021-03-01,,2021-03-04,,,
        -17,-95,581385,2021-03-01,,2021-03-02,,,
        -18,-96,9201,2021-03-01,,2021-03-30,32220,,
        -19,-97,9201,2021-03-01,,2021-03-05,,,
        -20,-98,9201,2021-03-01,,2021-03-09,,,32218
        -21,-98,32037,2021-03-03,,2021-03-09,,,
        -22,-99,32037,2021-03-03,,2021-03-09,,,8970
    """,
    "cost": """
        cost_id,cost_event_id,cost_domain_id,total_cost,total_charge,payer_plan_period_id,revenue_code_source_value,drg_concept_id,drg_source_value
        1,-11,Visit,50,9,,,,
        2,-12,Visit,1000,9,,,4001,
        3,-12,Drug,30,9,,,,
        3,-12,Drug,30,9,,,,
        4,-12,Device,200,9,,,,
        5,-14,Visit,700,9,1,,0,470
        6,-14,Visit,700,9,2,,0,470
        7,-15,Visit,100,9,,0120,,470
        8,-15,Visit,40,9,,250,,470
        9,-22,Drug,6,9,,,,
        10,-16,Visit,300,9,,,,470
        11,-31,Visit Detail,300,9,,,,
        12,-23,Drug,25,9,,,,
        13,-24,Drug,8,9,,,,
        14,-99,Specimen,3,9,,,,
        15,-13,Visit,70,9,,,,
        16,-19,Visit,#N/A,9,,,,470
        17,-20,Visit,400,9,,,,470
        18,-21,Visit,500,9,,,,
        19,-22,Visit,600,9,,,,470
    """,
    "cost_ratios": "ratio\n0.3\n",
    "price_index": "month,value\n2021-03,100\n",
    "exposure_groups": "domain,code,group_name\nmedication,WARFARIN,Anticoagulant\n",
    "drug_exposure": """
        drug_exposure_id,person_id,visit_occurrence_id,drug_concept_id,drug_source_value,drug_exposure_start_date,drug_type_concept_id,quantity
        -12,-91,-12,1112807,ASA81,2021-03-02,32818,3
        -22,-93,,0,HEPARIN,2021-03-02,32818,
        -23,-94,-16,999,WARFARIN,2021-03-02,32818,
        -24,-93,,0,STATIN,2021-06-02,32818,
        -25,-91,-12,0,HOME,2021-03-02,32865,
    """,
    "device_exposure": """
        device_exposure_id,visit_occurrence_id,device_concept_id,device_source_value,device_exposure_start_date
        -12,-12,0,STENT,2021-03-03
    """,
    "condition_occurrence": """
        visit_occurrence_id,condition_concept_id,condition_source_concept_id,condition_source_value,condition_status_concept_id
        -12,312327,45572081,local 7,32903
        -12,0,0,J96.01,32901
    """,
    "visit_detail": "visit_detail_id,visit_occurrence_id\n-31,-16\n",
    "death": "person_id,death_date\n-92,2021-03-05\n-94,2021-08-01\n",
    "concept": """
        concept_id\tconcept_name\tvocabulary_id\tconcept_class_id\tconcept_code
        0\tNo matching concept\tNone\tUndefined\tNo matching concept
        1112807\taspirin\tRxNorm\tIngredient\t1191
        312327\tAcute myocardial infarction\tSNOMED\tDisorder\t57054005
        45572081\tNSTEMI\tICD10CM\t4-char billing code\tI21.4
        4001\tInfarction\tDRG\tMS-DRG\t280
    """,
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("omop")
    write_hospital(folder / "hospital", 300, density=20)
    write_standard("omop", folder / "hospital", folder / "input")
    for name, text in CASES.items():
        write(folder / "input" / name, cases=text)
    models = ["--select", "+quality_input", "--exclude-resource-type", "test"]
    return build(folder, *models, connector="omop", input_dir=folder / "input")


def test_every_simulated_stay_is_usable_at_its_true_cost(built):
    query = """
        select direct_cost::text, reason from int_stays_with_cost_and_drg
        where stay_key::int > 0 order by stay_key::int
    """
    found = [(Decimal(cost), reason) for cost, reason in rows(built, query)]
    assert found == [(cost, None) for cost in stay_costs(built.folder / "hospital")]
    assert rows(built, "select cost_basis from stg_provenance") == [("total cost",)]


def test_which_visits_are_stays_and_what_each_cost(built):
    query = """
        select stay_key::int, coalesce(reason, direct_cost::int::text), disposition_group
        from int_stays_with_cost_and_drg join int_stay_dates using (stay_key)
        where stay_key::int < 0 order by 1 desc
    """
    assert rows(built, query) == [
        (-12, "1050", "hospice"),
        (-13, "outpatient_or_observation", None),
        (-14, "700", "died"),
        (-15, "146", None),
        (-16, "300", None),
        (-17, "outpatient_or_observation", None),
        (-18, "still_open", "still_in"),
        (-19, "unreadable_cost", None),
        (-20, "900", "died"),
        (-22, "600", "facility"),
    ]
    query = "select arrived_at::text from int_stay_dates where stay_key = '-12'"
    assert rows(built, query) == [("2021-03-01 22:00:00",)]


def test_every_cent_of_cost_is_on_a_bill_or_has_its_reason(built):
    query = "select sum(try_cast(total_cost as decimal(18, 2))) from '{}'"
    paths = (built.folder / "input/cost").iterdir()
    given = sum(duckdb.sql(query.format(path)).fetchall()[0][0] for path in paths)
    query = (
        "select check_name, direct_cost::text from quality_input where check_name ^@ 'cost_rows'"
    )
    reasons = {name[10:]: Decimal(money) for name, money in rows(built, query)}
    [(billed,)] = rows(built, "select sum(direct_cost)::text from int_bills")
    assert Decimal(billed) + sum(reasons.values()) == given
    assert [reasons[name] for name in ("repeated", "second_payer", "outside_visits")] == [
        30,
        700,
        8,
    ]
    assert rows(built, "select direct_cost from int_bills where reason is not null") == [(3,)]


def test_a_visits_row_that_is_too_small_to_be_its_total_is_added_to_its_events(built):
    smaller = """(
        select * replace (if(domain = 'visit', 1, amount) as amount) from omop_cost_rows
        where encounter_id = '-12'
    )"""
    lines = built.compiled("omop_cost_lines")
    lines = lines.replace('"costvar"."costvar_work"."omop_cost_rows"', smaller)
    assert rows(built, f"select sum(amount) from ({lines}\n) where fate is null") == [(231,)]


def test_codes_come_from_the_vocabulary_or_else_from_the_source(built):
    query = """
        select code, description, is_principal from omop_diagnoses where encounter_id = '-12'
        union all
        select code, description, status is not null from omop_medications where patient_id ^@ '-'
        union all
        select drg_code, drg_system, null from omop_drgs where encounter_id = '-12'
    """
    assert set(rows(built, query)) == {
        *[("I21.4", "NSTEMI", True), ("J96.01", None, False), ("280", "MS-DRG", None)],
        *[("RxNorm 1191", "aspirin", False), ("HOME", None, True)],
        *[(name, None, False) for name in ("HEPARIN", "WARFARIN", "STATIN")],
    }
    query = "select item_code, quantity, direct_cost from input_costs where encounter_id = '-12'"
    items = {("RxNorm 1191", 3, 30), ("STENT", None, 200), (None, None, 770)}
    assert set(rows(built, query)) == items


def test_the_hospitals_lookup_tables_are_read_beside_the_standard(built):
    assert rows(built, "select value from input_price_index") == [(100,)]
    query = "select code from stg_codes where own_code = 'WARFARIN' and domain = 'medication'"
    assert rows(built, query) == [("Anticoagulant",)]
    query = "select detail from quality_input where check_name = 'ratios_not_used'"
    assert "total cost" in rows(built, query)[0][0]


def request_of(built, model, **changes):
    (row,) = built.sql(f"from costvar_work.{model}").replace({float("nan"): None}).iloc
    return SimpleNamespace(**row.to_dict() | changes)


@pytest.mark.parametrize(
    ("basis", "amount", "has_prices"),
    [("charges of recorded events", "charge", True), ("bed-days", "direct_cost", False)],
)
def test_ratios_apply_only_to_charges_and_prices_only_to_money(
    built, basis, amount, has_prices, tmp_path
):
    request = request_of(built, "input_sources", cost_basis=basis, scratch_dir=tmp_path / "s")
    found = connectors.find_input(request).to_pylist()
    assert [row["column_name"] for row in found if row["kind"] == "money"] == [amount]
    assert any(row["table_name"] == "price_index" for row in found) == has_prices


@pytest.mark.parametrize(
    ("file", "like", "is_refused"),
    [("cost_2022", "death", True), ("cost_late", "cost", True), ("cost_notes", "death", False)],
)
def test_a_part_of_a_table_is_never_left_unread(built, file, like, is_refused, tmp_path):
    tables = {name: CASES[name] for name in ("visit_occurrence", "cost")} | {file: CASES[like]}
    folder = str(write(tmp_path / "input", **tables))
    request = request_of(built, "omop_source", input_dir=folder, scratch_dir=tmp_path / "s")
    details = connectors.find_source(request)["detail"].to_pylist()
    assert any("looks like part of cost" in str(detail) for detail in details) == is_refused


def test_with_no_drgs_stays_are_grouped_by_their_principal_condition(built):
    no_drgs = built.compiled("omop_drgs").replace(
        '"costvar"."costvar_work"."omop_cost_rows"', "(from omop_cost_rows limit 0)"
    )
    query = f"select drg_system, drg_code from ({no_drgs}\n) where encounter_id = '-12'"
    assert rows(built, query) == [("Principal condition", "I21.4")]


def test_the_public_sample_builds_from_postgresql_in_bed_days_and_leaks_no_password(
    postgres, tmp_path
):
    folder = public_data("omop_mimic_demo")
    for path in folder.glob("*.csv.gz"):
        table = duckdb.read_csv(str(path), sample_size=-1)
        table.write_parquet(str(tmp_path / path.name.replace("csv.gz", "parquet")))
    postgres.load(tmp_path, "cdm")
    postgres.run("create table cdm.price_index as select '2150-01' as month, 100 as value")
    built = build(tmp_path / "run", env=postgres.env(), connector="omop", input_schema="cdm")
    assert postgres.leaks(built.folder, built.log) == []

    assert "price_index_not_used" in set(built.sql("from marts.data_quality").check_name)
    stays = built.sql("from marts.stay_costs")
    assert set(stays.cost_basis) == {"bed-days"}
    assert set(stays.drg_system) == {"First recorded condition"}
    times = ["visit_start_datetime", "visit_end_datetime"]
    visits = pd.read_csv(folder / "visit_occurrence.csv.gz", index_col=0, parse_dates=times)
    are_timed = visits[times].ne(visits[times].apply(lambda time: time.dt.normalize())).all(axis=1)
    visits = visits[visits.visit_concept_id.isin([9201, 262]) & are_timed]
    days = (visits.visit_end_datetime - visits.visit_start_datetime) / pd.Timedelta(days=1)
    costs = stays.set_index(stays.encounter_id.map(int)).direct_cost
    assert costs[days.index].tolist() == pytest.approx(days.tolist(), abs=1e-4)
