"""One hospital with every fault in its costs, stays and DRGs, and the right value for each."""

from datetime import date, timedelta

import pytest

from input_files import lines, read_input, rows, write

COLUMNS = "encounter_id,patient_id,account_id,admitted_at,discharged_at,patient_class"
USUAL = "2021-03-01 08:00,2021-03-05 12:00,Inpatient"
DISPOSITIONS = {
    "Expired": "died", "20": "died", "Hospice - Home": "hospice", "51": "hospice",
    "Short-term Hospital": "transfer", "2": "transfer", "02": "transfer", "Transfer": "transfer",
    "Left AMA": "against_advice", "07": "against_advice", "01": "home", "Home Health": "home",
    "Transferred to SNF": "facility", "62": "facility", "Moon": "other",
    "A.M.A.": "against_advice",
}  # fmt: skip
PLAIN = """credits same_amount repeated restated zero negative uncosted garbled
ms1 ms2 ms3 ms4 apr1 apr2 apr3 both working only_working two_finals ms999 ms955 apr955 uncoded
other_grouper 00123 456 twice summed two_levels one_line halves bilirubin""".split()  # noqa: SIM905
ENCOUNTERS = [
    *(f"{name},P{name},,{USUAL},," for name in PLAIN),
    f"twice,Ptwice,,{USUAL},,",
    f"conflict,Pc,,{USUAL},,",
    "conflict,Pc,,2021-03-02 08:00,2021-03-05 12:00,Inpatient,,",
    "open,Po,,2021-03-01 08:00,,Inpatient,,",
    "open_9999,Po9,,2021-03-01 08:00,9999-12-31 00:00,Inpatient,,",
    "backwards,Pb,,2021-03-05 08:00,2021-03-01 08:00,Inpatient,,",
    "visit,Pv,,2021-03-01 08:00,2021-03-01 09:00,O/P,,",
    "observed,Pv2,,2021-03-01 08:00,2021-03-02 09:00,OBS,,",
    "interim,0077,,2021-03-01 08:00,2021-03-20 12:00,Inpatient,,",
    "morning,Pr,,2021-03-01 08:00,2021-03-04 09:00,Inpatient,,",
    "evening,Pr,,2021-03-04 20:00,2021-03-08 09:00,Inpatient,,Emergency",
    "planned,Pr,,2021-03-20 08:00,2021-03-22 09:00,Inpatient,,Elective",
    "emergency,Pa,A1,2021-03-01 02:00,2021-03-01 08:00,Emergency,,",
    f"admitted,Pa,A1,{USUAL},,",
    "before_period,Pp,,2019-12-20 08:00,2019-12-31 23:00,Inpatient,,",
    *(f"went{n},Pd{n},,{USUAL},{word}," for n, word in enumerate(DISPOSITIONS)),
]
COSTS = [
    'credits,,,,,1,"$1,234.50"', "credits,,,,,2,(234.00)", 'credits,,,,,3,"1.000,25"',
    "credits,,,,,4,NULL",
    "same_amount,,,,,1,50", "same_amount,,,,,2,50",
    "repeated,,,,,7,70", "repeated,,,,,7,70",
    "restated,,,,,7,70", "restated,,,,,7,75",
    "zero,,,,,1,40", "zero,,,,,2,-40", "negative,,,,,1,40-",
    "garbled,,,,,1,10", "garbled,,,,,2,#N/A",
    "123,,,,,,123", "000456.0,,,,,,456",
    ",,77,2021-03-01,2021-03-10,,300", ",,77,2021-03-11,2021-03-20,,400",
    ",,Pr,2021-03-01,2021-03-04,,11", ",,Pr,2021-03-04,2021-03-08,,22",
    ",,Pr,2021-03-04,2021-03-04,,5",
    "emergency,,,,,,30", ",A1,,,,,900",
    "nobody,,,,,,66", "visit,,,,,,9", "Subtotal,,,,,,1000",
    "summed,,,,,,1", "summed,,,,,,2", "summed,,,,,,3,Encounter Total",
    "two_levels,,,,,,1", "two_levels,,,,,,1,Lab total", "two_levels,,,,,,3",
    "two_levels,,,,,,3,Room total", "two_levels,,,,,,4,Total for stay",
    "one_line,,,,,,5", "one_line,,,,,,5,Subtotal", ",,,,,,7,Surgery total",
    "halves,,,,,,1", "halves,,,,,,2", "halves,,,,,,3",
    "bilirubin,,,,,,8", "bilirubin,,,,,,2,Bilirubin total",
]  # fmt: skip
DRGS = [
    "ms1,MS-DRG,45,", "ms2,ms-drg,045,", "ms3,HCFA,45.0,", "ms4,MS DRG v41.1 (FY 2024),MS045,",
    'apr1,"APR ",720-3,', "apr2,APR-DRG,720,", "apr3,apr_drg,7204,",
    "both,MS-DRG,194,", "both,APR-DRG,194,",
    "working,MS-DRG,291,Working", "working,MS-DRG,292,Final", "working,MS-DRG,293,Admitting",
    "only_working,MS-DRG,291,Working", "two_finals,MS-DRG,291,F", "two_finals,MS-DRG,292,F",
    "ms999,MS-DRG,999,", "ms955,MS-DRG,955,", "apr955,APR-DRG,955,", "other_grouper,AR-DRG,F62A,",
]  # fmt: skip
# A stay a day for 18 months, of which the last is half coded.
DAYS = [date(2020, 1, 1) + timedelta(n) for n in range(547)]
UNCODED = {f"D{day}" for day in DAYS if day >= date(2021, 6, 1) and day.day % 2}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stays")
    encounters = ENCOUNTERS + [f"D{day},,,{day} 08:00,{day} 20:00,I,," for day in DAYS]
    ids = dict.fromkeys(row.split(",")[0] for row in encounters)
    costed = {row.split(",")[0] for row in COSTS}
    costed |= {"uncosted", "00123", "456", "interim", "morning", "evening", "admitted"}
    coded = {row.split(",")[0] for row in DRGS} | {"uncoded", "emergency"} | UNCODED
    write(
        folder / "input",
        encounters=lines(f"{COLUMNS},discharge_disposition,admission_type", encounters),
        costs=lines(
            "encounter_id,account_id,patient_id,admit_date,discharge_date,line_id,direct_cost,unread",
            COSTS + [f"{name},,,,,,100" for name in ids if name not in costed],
        ),
        drgs=lines(
            "encounter_id,drg_system,drg_code,drg_status",
            DRGS + [f"{name},MS-DRG,470," for name in ids if name not in coded],
        ),
        price_index="month,value\nJan-20,100\n2021-01,110\n06/01/2021,121\n",
    )
    return read_input(folder, input_dir=folder / "input", period_start="2020-01-01")


@pytest.fixture(scope="module")
def fates(built):
    judged = rows(built, "select stay_key, reason, direct_cost from int_stays_with_cost_and_drg")
    return {name: reason or cost for name, reason, cost in judged}


@pytest.mark.parametrize(
    ("encounter", "fate"),
    [
        ("credits", 2000.75),
        ("same_amount", 100),
        ("repeated", 70),
        ("restated", "conflicting_cost_lines"),
        ("zero", "zero_cost"),
        ("negative", "negative_cost"),
        ("uncosted", "missing_cost"),
        ("garbled", "unreadable_cost"),
        ("00123", 123),
        ("456", 456),
        ("summed", 3),
        ("two_levels", 4),
        ("one_line", 5),
        ("halves", 6),
        ("bilirubin", 10),
        ("interim", 700),
        ("morning", 11),
        ("evening", 22),
        ("admitted", 930),
        ("open", "still_open"),
        ("open_9999", "still_open"),
        ("backwards", "discharge_before_admission"),
        ("visit", "outpatient_or_observation"),
        ("observed", "outpatient_or_observation"),
        ("twice", 100),
        ("conflict", "conflicting_encounter"),
        ("before_period", "outside_period"),
        ("only_working", "no_final_drg"),
        ("two_finals", "conflicting_drg"),
        ("ms999", "ungroupable_drg"),
        ("apr955", "ungroupable_drg"),
        ("uncoded", "missing_drg"),
    ],
)
def test_each_stay_has_its_cost_or_its_reason(fates, encounter, fate):
    assert fates[encounter] == fate


def test_money_that_is_no_stays_is_reported_once(built):
    query = "select reason, direct_cost from int_stay_fates where stays = 0"
    assert dict(rows(built, query)) == {
        "cost_matches_no_stay": 66,
        "cost_matches_two_stays": 5,
        "repeated_cost_line": 70,
    }


def test_every_encounter_and_cent_has_one_fate(built):
    listed = 2000.75 + 100 + 140 + 145 - 40 + 10 + 123 + 456 + 700 + 38 + 930 + 66 + 9 + 28
    hundreds = (built.folder / "input/costs.csv").read_text().count(",,,,,,100\n")
    encounters = len({row.split(",")[0] for row in ENCOUNTERS}) + len(DAYS)
    query = "select sum(stays), sum(direct_cost) from int_stay_fates"
    assert rows(built, query) == [(encounters, listed + 100 * hundreds)]


def test_an_account_is_one_stay_that_begins_in_the_emergency_department(built):
    query = "select encounter_id, hour(arrived_at), hour(admitted_at) from int_usable_stays"
    assert rows(built, f"{query} where patient_id = 'Pa'") == [("admitted", 2, 8)]


def test_one_patients_stays_share_a_fold_and_only_unplanned_returns_are_readmissions(built):
    query = "select encounter_id, is_readmitted, patient_hash from int_usable_stays"
    stays = rows(built, f"{query} where patient_id = 'Pr'")
    assert {row[:2] for row in stays} == {("morning", True), ("evening", False), ("planned", False)}
    assert len({row[2] for row in stays}) == 1


def test_dispositions_are_read_from_words_and_codes(built):
    query = "select discharge_disposition, disposition_group, is_cut_short from int_usable_stays"
    assert set(rows(built, f"{query} where disposition_group is not null")) == {
        (word, group, group not in ("home", "facility", "other"))
        for word, group in DISPOSITIONS.items()
    }


@pytest.mark.parametrize(
    ("encounter", "drgs"),
    [
        *((f"ms{n}", [("MS-DRG", "045", None, True)]) for n in (1, 2, 3, 4)),
        ("apr1", [("APR-DRG", "720", 3, False)]),
        ("apr2", [("APR-DRG", "720", None, False)]),
        ("apr3", [("APR-DRG", "720", 4, False)]),
        ("both", [("APR-DRG", "194", None, False), ("MS-DRG", "194", None, True)]),
        ("working", [("MS-DRG", "292", None, True)]),
        ("ms955", [("MS-DRG", "955", None, True)]),
        ("other_grouper", [("AR-DRG", "F62A", None, False)]),
    ],
)
def test_drgs_are_read_in_any_spelling(built, encounter, drgs):
    query = f"""
        select drg_system, drg_code, severity, is_primary_system
        from int_stay_drgs join int_usable_stays using (stay_id)
        where encounter_id = '{encounter}' order by 1
    """
    assert rows(built, query) == drgs


def test_a_half_coded_latest_month_is_scored_and_named(built):
    query = "select strftime(discharge_month, '%Y-%m'), count(*) from int_usable_stays"
    assert rows(built, f"{query} where not in_complete_month group by 1") == [("2021-06", 15)]
    [(detail,)] = rows(built, "select detail from quality_input where check_name ^@ 'incomplete'")
    assert "2021-06" in detail


def test_the_price_index_brings_costs_to_the_latest_prices(built):
    factors = dict(rows(built, "select encounter_id, price_factor from int_usable_stays"))
    days = ["2020-01-15", "2020-12-15", "2021-02-15", "2021-06-02"]
    assert [factors[f"D{day}"] for day in days] == pytest.approx([1.21, 1.21, 1.1, 1])


def test_quality_counts_rows_and_money_and_names_no_one(built):
    found = {row[0]: row[1:] for row in rows(built, "from quality_input")}
    assert found["cost_matches_no_stay"][:4] == ("costs", "encounter_id", 1, 66)
    assert found["totals_rows"][2:4] == (7, 1023)
    assert found["repeated_encounter"][2] == 1
    assert found["unknown_words"][:3] == ("encounters", "discharge_disposition", 1)
    assert all(row[5] for row in found.values())
    assert not any(name in str(found) for name in ("nobody", "Ptwice", "00123", "D2021"))


@pytest.mark.parametrize(
    ("months", "complete"),
    [
        ([(1000, 600), (450, 600), (1200, 420), (650, 320)], [True] * 4),
        ([(1000, 600), (950, 620), (1020, 590), (400, 600)], [True] * 3 + [False]),
        ([(1000, 600), (950, 620), (1020, 590), (990, 320)], [True] * 3 + [False]),
    ],
)
def test_a_short_historys_last_month_is_incomplete_only_if_the_others_agree(
    built, months, complete
):
    """Each month is its number of stays and their cost."""
    stays = " union all ".join(
        f"select last_day(make_date(2021, {month}, 1))::timestamp as discharged_at, "
        f"null::text as reason, {cost} as direct_cost from range({count})"
        for month, (count, cost) in enumerate(months, 1)
    )
    table = '"costvar"."costvar_work"."int_stays_with_cost_and_drg"'
    model = built.compiled("int_discharge_months").replace(table, f"({stays})")
    query = f"select list(is_complete order by discharge_month) from ({model})"
    assert list(rows(built, query)[0][0]) == complete
