"""Input as billing has it: charges with ratios in place of costs, and codes by account."""

import duckdb
import pytest

from input_files import lines, read_input, rows, write

TABLES = {
    "encounters": """
        encounter_id,account_id,patient_id,facility_id,patient_class,admitted_at,discharged_at
        ED,A1,P1,01,Emergency,2023-12-28 02:00,2023-12-28 08:00
        E1,A1,P1,01,Inpatient,2023-12-28 08:00,2024-01-02 09:00
        E2,A2,P2,01,Inpatient,2023-12-01 08:00,2023-12-04 09:00
        E3,A3,P3,02,Inpatient,2023-12-01 08:00,2023-12-04 09:00
        E4,A4,P4,02,Inpatient,2023-12-01 08:00,2023-12-04 09:00
        FIRST,A5,P5,01,Inpatient,2023-11-01 08:00,2023-11-04 09:00
        SECOND,A5,P5,01,Inpatient,2023-12-01 08:00,2023-12-04 09:00
        SHORT,A6,P6,01,,2023-12-01 02:00,2023-12-01 08:00
        LONG,A6,P6,01,,2023-12-01 08:00,2023-12-06 09:00
        CLINIC,007,P7,01,Outpatient,2023-11-01 08:00,2023-11-01 09:00
        E7,007,P7,01,Inpatient,2023-12-01 08:00,2023-12-04 09:00
    """,
    "costs": """
        encounter_id,line_id,cost_category,item_code,direct_cost,charge
        ED,1,Lab,CBC,,100
        E1,2,Implant,STEM,,"$1,000.00"
        E1,2,Implant,STEM,,"$1,000.00"
        E2,3,implant,STEM,,1000
        E2,4,Lab,CBC,,200
        E2,5,Lab,CBC,,(100.00)
        E3,6,Implant,STEM,,1000
        E4,7,Implant,STEM,,1000
        E4,8,Room,BED,,5000
        FIRST,9,Room,BED,,10
        SECOND,10,Room,BED,,20
        LONG,11,Room,BED,,30
        E7,12,Room,BED,,40
        GONE,13,Implant,STEM,,50
        GONE,14,Room,BED,,60
        Total,,,,,10410
    """,
    "cost_ratios": """
        cost_category,facility_id,year,ratio
        ,1,,0.5
        Implant,,,40%
        Implant,1,,0.3
        IMPLANT,1,2024,0.25
        Implnat,,,0.9
    """,
    "drgs": lines(
        "encounter_id,account_id,drg_code",
        [*(f",A{n},470" for n in (1, 2, 3, 4, 5, 6, 9)), ",7,470", "SECOND,A5,291"],
    ),
    "diagnoses": lines(
        "account_id,code,is_principal", ["A1,I50.9,1", "A5,J18.9,2", "A6,N17.9,3", "A9,E11.9,12"]
    ),
    "procedures": lines(
        "account_id,code,ordered_at", ["A1,0SR9,2023-12-29 10:00", "A5,5A19,2023-12-02 10:00"]
    ),
}
ESTIMATES = ["int_estimated_costs", "int_stays_with_cost_and_drg"]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("billing")
    settings = {"default_drg_system": "MS", "ledger_total": 9410}
    return read_input(folder, "+int_items", input_dir=write(folder / "input", **TABLES), **settings)


def test_the_most_specific_ratio_applies_by_the_stays_facility_and_year_of_discharge(built):
    costs = dict(rows(built, "select encounter_id, direct_cost from int_usable_stays"))
    by_line = "select encounter_id, sum(l.direct_cost) from int_stay_cost_lines l"
    by_line += " join int_usable_stays using (stay_id) group by all"
    assert costs == dict(rows(built, by_line))
    assert costs == {"E1": 50 + 250, "E2": 300 + 50, "E3": 400, "SECOND": 10, "LONG": 15, "E7": 20}


def test_every_charge_is_accounted_for_and_a_stay_that_lacks_a_ratio_is_not_scored(built):
    query = "select reason, sum(stays), sum(direct_cost), sum(charges) from int_stay_fates"
    assert set(rows(built, f"{query} where charges is not null group by all")) == {
        (None, 6, 1095, 3290),
        ("no_cost_ratio", 1, 400, 6000),
        ("missing_drg", 1, 5, 10),
        ("cost_matches_no_stay", 0, 20, 110),
        ("repeated_cost_line", 0, 250, 1000),
    }
    notes = dict(rows(built, "select check_name, detail || action from quality_charges"))
    assert notes.keys() == {"charges_without_ratio", "ratios_match_no_charge"}
    assert "Room at the facility 02 in 2023" in notes["charges_without_ratio"]


def test_an_estimate_is_labelled_and_is_no_purchase_price(built):
    basis = rows(built, "select cost_basis from stg_provenance")
    assert basis == [("estimated cost (from charges)",)]
    items = rows(
        built, "select cost_category ilike 'implant', is_bought from int_items where code = 'STEM'"
    )
    assert items == [(True, False)]


def test_codes_by_account_go_to_its_stay_and_never_to_one_of_two_by_guess(built):
    stays = "join int_usable_stays using (stay_id)"
    drgs = dict(
        rows(built, f"select encounter_id, drg_system || drg_code from int_stay_drgs {stays}")
    )
    assert drgs == dict.fromkeys(["E1", "E2", "E3", "LONG", "E7"], "MS-DRG470") | {
        "SECOND": "MS-DRG291"
    }
    events = (
        f"select encounter_id, code from int_event_tallies {stays} join int_codes using (code_id)"
    )
    assert {(stay, code.replace(".", "")) for stay, code in rows(built, events)} == {
        ("E1", "I509"),
        ("E1", "0SR9"),
        ("LONG", "N179"),
        ("SECOND", "5A19"),
    }
    lost = "select check_name, table_name, row_count from quality_input"
    assert {
        ("drg_matches_no_encounter", "drgs", 2),
        ("account_has_several_stays", "drgs", 1),
        ("events_no_encounter", "diagnoses", 1),
        ("events_between_stays", "diagnoses", 1),
    } <= set(rows(built, lost))


def test_codes_numbered_from_one_have_the_first_as_principal(built):
    query = "select own_code, principal from stg_codes where domain = 'diagnosis'"
    found = {code.replace(".", ""): flag for code, flag in rows(built, query)}
    assert found == {"I509": "yes", "J189": "no", "N179": "no", "E119": "no"}
    from_zero = """
        create table lower as select * replace ((is_principal::int - 1)::text as is_principal)
        from input_diagnoses;
        create or replace view input_diagnoses as from lower"""
    assert ("E11.9", None) in with_changes(built, from_zero, ["stg_codes"], query)


def with_changes(built, changes, models, query):
    """A query's rows once the input is changed and these models are built again. None is kept."""
    with duckdb.connect(built.database) as connection:
        connection.execute("use costvar_work; begin")
        connection.execute(changes)
        for name in models:
            connection.execute(f"create or replace table {name} as {built.compiled(name)}")
        return connection.sql(query).fetchall()


@pytest.mark.parametrize(
    ("ratios", "checks"),
    [
        ("(null, null, null, '0,35'), ('Lab', null, '2023.0', '1.2')", set()),
        ("(null, null, null, '0.3'), (null, null, null, '0.30')", set()),
        ("(null, null, null, '0.3'), (null, null, null, '0.4')", {"ratios_tied"}),
        ("('Lab', null, null, '0.3'), (null, '1', null, '0.4')", {"ratios_tied"}),
        ("(null, null, null, '0.3'), ('Lab', null, null, '35')", {"ratios_out_of_range"}),
        ("(null, null, null, '0')", {"ratios_out_of_range"}),
        ("(null, null, null, '-0.3')", {"ratios_out_of_range"}),
        ("('Lab', null, null, null)", {"ratios_out_of_range"}),
        ("(null, null, null, '3.2')", {"ratios_inverted"}),
        ("(null, null, 'FY23', '0.3')", {"ratio_years_unreadable"}),
        ("(null, null, null, null)", {"no_cost_ratios"}),
    ],
)
def test_ratios_that_cannot_be_trusted_stop_the_build(built, ratios, checks):
    changes = f"""create or replace view input_cost_ratios as
        select columns(*)::text
        from (values {ratios}) r (cost_category, facility_id, year, ratio)"""
    query = "select check_name from quality_charges where stop_order > 0"
    assert {name for (name,) in with_changes(built, changes, ESTIMATES, query)} == checks


def test_a_direct_cost_outranks_charges_and_an_uncosted_charge_excludes_its_stay(built):
    changes = """
        create table costed as select * replace (if(line_id <> '4', 7, null) as direct_cost)
        from input_costs;
        create or replace view input_costs as from costed;
        update stg_provenance set has_charges = false"""
    query = "select stay_key, direct_cost, reason from int_stays_with_cost_and_drg"
    found = with_changes(built, changes, ["stg_costs", "int_bills", *ESTIMATES], query)
    assert {("E2", 14, "charge_without_cost"), ("E4", 14, None)} <= set(found)


def test_codes_by_account_need_accounts_in_encounters(built):
    changes = """
        create table bare as select * replace (null::text as account_id) from input_encounters;
        create or replace view input_encounters as from bare"""
    query = "select table_name from quality_ids where check_name = 'no_accounts'"
    found = with_changes(built, changes, ["stg_ids"], query)
    assert sorted(found) == [("diagnoses",), ("drgs",), ("procedures",)]
