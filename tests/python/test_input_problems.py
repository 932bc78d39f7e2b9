"""Input that cannot be trusted stops the build once, in a sentence. Vars settle the unclear."""

from datetime import datetime
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from costvar.cli.check import describe
from given_verdicts import STANDING, UNREADABLE, write_verdicts
from input_files import bare, lines, read_input, rows, stops, the_failure, write

TIMES = "encounter_id,admitted_at,discharged_at"


def stopped(folder, settings=None, **tables):
    write(folder / "input", **bare() | tables)
    return read_input(folder, input_dir=folder / "input", passes=False, **settings or {})


def unsaid(problems, *words):
    """Whether no one sentence has all of these words."""
    return not any(all(word in problem for word in words) for problem in problems)


def test_a_missing_column_is_one_failure_that_lists_what_was_found(tmp_path):
    built = stopped(tmp_path, costs="encounter_id,AMT\nE1,5\n")
    assert "costs.csv has no column direct_cost; it has encounter_id, AMT." in the_failure(built)


def test_unreadable_and_ambiguous_columns_are_named_with_the_var_that_settles_them(tmp_path):
    built = stopped(
        tmp_path,
        encounters=f"{TIMES}\nE1,01/02/2021,13/02/2021\nE2,03/02/2021,02/13/2021\n",
        costs="encounter_id;direct_cost;variable_cost\nE1;1.234;high\nE2;950;low\nE3;7;1\n",
        costs_tabs="encounter_id\tdirect_cost\nE1\t12.500\nE2\t950\n",
        medications="encounter_id,code,ordered_at\nE1,a,23008\n",
        settings={"table_names": {"costs": "costs*"}},
    )
    assert "admitted_at of encounters.csv has 2 dates" in the_failure(built)
    problems = stops(built, "input_profile")
    assert not unsaid(problems, "admitted_at", "date_order")
    assert not unsaid(problems, "discharged_at", "others with the day first")
    assert not unsaid(problems, "direct_cost of costs.csv", "decimal_mark")
    assert not unsaid(problems, "direct_cost of costs_tabs.csv", "decimal_mark")
    assert not unsaid(problems, "ordered_at of medications.csv", "SAS")
    assert not unsaid(problems, "variable_cost of costs.csv has 2 values, out of 3")


def test_when_most_costs_match_no_stay_the_build_says_how_many_and_check_shows_it(tmp_path):
    costs = [f"{'E' if n < 2 else 'SECRET'}{n},100" for n in range(20)]
    built = stopped(tmp_path, costs=lines("encounter_id,direct_cost", costs))
    assert "In costs.csv, 18 of 20 cost rows (90% of the money) match no stay" in the_failure(built)
    assert not unsaid(stops(built, "quality_input"), "18 of 20", "missing_cost")
    tables = built.sql("select table_name from information_schema.tables").table_name.tolist()
    text = " ".join(describe(built.database, tables).split())
    assert "costs 2 of 20 10.0%" in text
    assert "cost matches no stay 0 stays 1,800.00" in text
    assert "medications medicines as exposures" in text
    assert "SECRET" not in built.log + text


def test_ids_and_small_tables_that_cannot_be_trusted_are_each_named(tmp_path):
    built = stopped(
        tmp_path,
        encounters=lines(
            "encounter_id,account_id",
            [f"E{n},0" for n in range(60)] + ["0123,", "123,"],
        ),
        settings={"table_names": {"costs": "costs*"}},
        costs=bare()["costs"] + "123,5\n",
        costs_again=bare()["costs"] + ",1\n" * 15 + "E50,1\n",
        drgs=bare()["drgs"] + f"0123,MS,470\n123,MS,470\nE1,{'x' * 10_001},1\n",
        medications="encounter_id,code\n1.23E+11,a\nE1,a\n",
        procedures="encounter_id,code\nX1,a\nX2,a\nE1,a\n",
        diagnoses="encounter_id,code,present_on_admission\nE1,a,perhaps\n",
        exposure_groups="domain,code,group_name\nmedication,a,one\nmedication,a,two\n",
        price_index="month,value\n2021-01,100\n2021-01,101\n",
    )
    assert "encounter_id of medications.csv has 1 ids like 1.23E+11" in the_failure(built)
    problems = stops(built, "quality_input")
    assert not unsaid(problems, "costs.csv", "ambiguous", "leading zeros")
    assert unsaid(problems, "drgs.csv", "ambiguous")
    assert not unsaid(problems, "costs overlap", "ledger_total")
    assert not unsaid(problems, "15 of 57 cost rows", "for want of an id")
    assert not unsaid(problems, "procedures.csv has 2 ids, out of 3")
    assert not unsaid(problems, "present_on_admission of diagnoses")
    assert not unsaid(problems, "exposure_groups", "more than one group")
    assert not unsaid(problems, "price_index", "more than one value")
    assert not unsaid(problems, "account_id joins 60 encounters")
    assert not unsaid(problems, "drgs has 10,001 characters")


def test_misplaced_orders_two_clocks_unknown_codes_and_a_wrong_total_are_each_named(tmp_path):
    stays = [f"E{n},2021-03-01 08:00,2021-03-05 08:00,10{n % 2}" for n in range(20)]
    built = stopped(
        tmp_path,
        encounters=lines(f"{TIMES},patient_class", stays),
        medications=lines(
            "encounter_id,code,ordered_at,status", ["E1,a,2022-03-02T09:00-08:00,77"] * 30
        ),
        settings={"ledger_total": 2200},
    )
    problems = stops(built, "quality_input")
    assert the_failure(built) in problems
    assert not unsaid(problems, "In medications, 30 of 30 rows are dated after their stay ended")
    assert not unsaid(problems, "ordered_at of medications.csv has offsets from UTC", "time_zone")
    assert not unsaid(problems, "patient_class of encounters has 20 values", "input_terms")
    assert not unsaid(problems, "status of medications has 30 values", "input_terms")
    assert not unsaid(problems, "add up to 2,190, but the var ledger_total is 2,200")


@pytest.fixture(scope="module")
def settled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("settled")
    write(
        folder / "input",
        encounters=lines(
            "CSN,IN,discharged_at,patient_class",
            ["E1,01/02/2021 10:00,09/02/2021 10:00,I", "V1,,,O", "V2,,,O"],
        ),
        ledger=lines(
            "CSN;direct_cost;service_date",
            ["E1;1.234;", "E2;9.000;", *["OLD;1;01/02/2019"] * 30, "32;10.264;"],
        ),
        drgs="CSN,drg_system,drg_code\nE1,MS,470\nE1,APR,302\n" + "OLD,MS,470\n" * 30,
        medications="CSN,code,ordered_at,status\nE1,a,2021-02-03T14:59Z,1\nE1,b,2021-02-02T15:00Z,9\n",
    )
    write_verdicts(folder / "input/verdicts")
    procedures = {
        "CSN": ["E1"] * 2,
        "code": pa.array([Decimal(100), Decimal("38.93")], pa.decimal128(38, 10)),
        "ordered_at": [datetime(2021, 2, 1, 16)] * 2,
    }
    path = folder / "input/procedures.parquet"
    pq.write_table(pa.table(procedures), path, use_deprecated_int96_timestamps=True)
    return read_input(
        folder,
        input_dir=folder / "input",
        ledger_total=10264,
        table_names={"costs": "ledger"},
        column_names={"encounter_id": "CSN", "encounters": {"admitted_at": "IN"}},
        input_terms={"status": {"9": "cancelled"}},
        period_start="2021-01-01",
        date_order="dmy",
        decimal_mark="comma",
        time_zone="America/New_York",
        max_excluded_share=0.9,
        primary_drg_system="hcfa",
    )


def test_vars_settle_names_dates_decimals_and_the_primary_system(settled):
    query = "select admitted_at, direct_cost, drg_system from int_usable_stays"
    query += " join int_stay_drgs using (stay_id)"
    assert rows(settled, f"{query} where is_primary_system") == [
        (datetime(2021, 2, 1, 10), 1234, "MS-DRG")
    ]


def test_costs_and_drgs_of_another_period_stop_nothing_and_a_counted_total_is_no_cost(settled):
    query = "select direct_cost from int_stay_fates where reason = 'cost_matches_no_stay'"
    assert rows(settled, query) == [(9030,)]


def test_vars_settle_the_time_zone_and_a_hospitals_own_words(settled):
    query = "select code, round(first_hours * 60), early_events from int_stay_codes"
    query += " natural join int_codes order by code"
    # The procedures are Spark's: codes typed as decimals, and INT96 times, which are in UTC.
    assert rows(settled, query) == [("100", 60, 1), ("38.93", 60, 1), ("a", 47 * 60 + 59, 1)]


@pytest.mark.parametrize("finding", STANDING)
def test_each_field_of_a_verdict_keeps_its_latest_value(settled, finding):
    fields = "verdict, note, owner, starts_on::varchar, target, is_in_doubt"
    query = f"select {fields} from stg_verdicts where finding_id = '{finding}'"
    assert rows(settled, query) == [STANDING[finding]]


def test_no_other_row_or_sheet_is_taken_for_a_verdict(settled):
    assert rows(settled, "select count(*) from stg_verdicts") == [(len(STANDING),)]


def test_a_verdict_that_cannot_be_read_stops_the_build(tmp_path):
    built = stopped(tmp_path, verdicts=UNREADABLE)
    assert "In verdicts, 1 rows have no finding_id, or an unknown verdict" in " ".join(
        stops(built, "quality_verdicts")
    )
    assert len(stops(built, "quality_verdicts")) == 4 and "In verdicts, 1 rows" in the_failure(
        built
    )
