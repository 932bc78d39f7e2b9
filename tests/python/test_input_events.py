"""One hospital with every fault in its orders, diagnoses and results, and the right value."""

import csv
import io
from datetime import date, timedelta

import pytest

from input_files import lines, read_input, rows, write

ODD_NAMES = ["Glucose, POC [mg/dL]", 'O\'Brien "PICC"', "=SUM(A1)", "<b>", "{{ x }}", "NA", "µg\\n"]
# Two stays a day for a year. Order sets start on 11 April, and July has no medications.
DAYS = [date(2022, 1, 1) + timedelta(n // 2) for n in range(730)]


def quoted(*cells):
    text = io.StringIO()
    csv.writer(text, lineterminator="").writerow(cells)
    return text.getvalue()


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("events")
    encounters = [
        "E1,P1,2021-03-01 04:00,2021-03-01 10:00,2021-03-06 12:00,3.5,icu",
        "E0,P1,,2021-01-01 10:00,2021-01-03 12:00,NA,7",
        *(f"D{n},,,{day} 08:00,{day} 20:00,unknown," for n, day in enumerate(DAYS)),
    ]
    ids = [row.split(",")[0] for row in encounters]
    daily = [(f"D{n},usual,{day} 09:00", day) for n, day in enumerate(DAYS)]
    write(
        folder / "input",
        encounters=lines(
            "encounter_id,patient_id,arrived_at,admitted_at,discharged_at,X Score,x_ward",
            encounters,
        ),
        costs=lines(
            "encounter_id,direct_cost,item_code,service_date,cost_category",
            [f"{name},100,,,Total" for name in ids]
            + ["E1,100,implant,2021-03-02,", "E1,50,returned,,", "E1,-50,returned,,"],
        ),
        drgs=lines("encounter_id,drg_system,drg_code", [f"{name},MS,470" for name in ids]),
        medications=lines(
            "encounter_id,code,ordered_at,status",
            [
                "E1,at_47_59,2021-03-03 09:59,",
                "E1,at_48_00,2021-03-03 10:00,Given",
                "E1,at_48_01,2021-03-03 10:01,Discontinued",
                "E1,after_discharge,2021-03-06 12:01,",
                "E1,on_arrival,2021-03-01 04:00,",
                "E1,before_arrival,2021-03-01 03:59,",
                "E1,untimed,,",
                "E1,lone_date,2021-03-01,",
                "E1,cancelled,2021-03-01 11:00,Canceled",
                "E1,not_given,2021-03-01 11:00,NOT GIVEN",
                "E1,brand,2021-03-04 11:00,",
                "E1,generic,2021-03-01 11:00,",
                *(quoted("E1", name, "2021-03-01 11:00", "") for name in ODD_NAMES),
                *(f"{row}," for row, day in daily if day.month != 7),
            ],
        ),
        procedures=lines(
            "encounter_id,code,ordered_at", [f"E1,day_{n},2021-03-0{n + 1}" for n in range(7)]
        ),
        order_sets=lines(
            "encounter_id,code,ordered_at", [row for row, day in daily if day >= date(2022, 4, 11)]
        ),
        diagnoses="""
            encounter_id,code,present_on_admission,is_principal,recorded_at
            E1,y,Y,,
            E1,yes,Yes,,2021-03-09 10:00
            E1,true,true,,
            E1,n,N,,2021-03-01 15:00
            E1,u,U,,
            E1,w,W,,
            E1,blank,,,
            E1,exempt,1,,
            E1,principal,,Y,
            E1,recorded_early,U,,2021-03-02 15:00
            E1,recorded_late,U,,2021-03-04 15:00
            E1,copied_time,,,2021-03-01 10:00
            E1,copied_day,,,2021-03-01
            E0,chronic,,,
            E0,old_complication,N,,
        """.rstrip(" "),
        measurements="""
            encounter_id,patient_id,code,measured_at,value,unit
            ,P1,emergency,2021-03-01 05:00,7,
            ,P1,clinic,2021-02-01 05:00,7,
            E1,,below,2021-03-01 11:00,<0.01,
            E1,,above,2021-03-01 11:00,>150,
            E1,,nines,2021-03-01 11:00,9999999,
            E1,,pressure,2021-03-01 11:00,120/80,
            E1,,words,2021-03-01 11:00,POSITIVE,
            E1,,glucose,2021-03-01 11:00,90,mg/dL
            E1,,glucose,2021-03-01 12:00,110,MG/DL
            E1,,glucose,2021-03-03 10:01,999,mg/dL
            E1,,glucose,2021-03-01 11:00,5,mmol/L
        """.rstrip(" "),
        exposure_groups="domain,code,group_name\nMedications,BRAND,drug\nmedication,generic,drug\n",
    )
    return read_input(folder, input_dir=folder / "input", unit_tests=True)


def of_stay(built, columns, domain, encounter="E1"):
    found = rows(
        built,
        f"""
        select concat_ws(' ', code, lower(unit)), {columns}
        from int_stay_codes join int_codes using (code_id, domain)
        join int_usable_stays using (stay_id)
        where encounter_id = '{encounter}' and domain = '{domain}'
        """,
    )
    return {row[0]: row[1:] for row in found}


def test_orders_are_features_through_hour_48_and_exposures_until_discharge(built):
    orders = of_stay(built, "is_exposure, early_events > 0", "medication")
    features = ["at_47_59", "at_48_00", "on_arrival", "lone_date", "drug", *ODD_NAMES]
    assert orders == dict.fromkeys(features, (True, True)) | {
        "at_48_01": (True, False),
        "untimed": (True, False),
    }


def test_synonyms_are_one_exposure_timed_by_the_first(built):
    assert of_stay(built, "events, first_hours", "medication")["drug"] == (2, 1)


def test_dates_without_times_are_calendar_days(built):
    assert of_stay(built, "first_hours, early_events", "procedure") == {
        f"day_{n}": (24 * n, int(n < 2)) for n in range(6)
    }
    query = "select table_name, row_count from quality_input where check_name ^@ 'dates_without'"
    assert ("procedures", 7) in rows(built, query)


def test_a_diagnosis_is_a_feature_only_if_known_on_admission(built):
    diagnoses = of_stay(built, "is_exposure, early_events > 0, is_complication", "diagnosis")
    assert diagnoses == {
        **dict.fromkeys(["y", "yes", "true", "principal", "recorded_early"], (True, True, False)),
        **dict.fromkeys(["u", "w", "blank", "recorded_late"], (True, False, False)),
        **dict.fromkeys(["copied_time", "copied_day"], (True, False, False)),
        "exempt": (True, True, False),
        "n": (True, False, True),
        "chronic earlier stay": (False, True, False),
    }


def test_a_later_stays_diagnoses_never_reach_an_earlier_one(built):
    assert of_stay(built, "early_events", "diagnosis", "E0") == {
        "chronic": (0,),
        "old_complication": (0,),
    }


def test_results_are_bounds_nulls_or_just_measured_and_units_are_kept_apart(built):
    assert of_stay(built, "early_events, early_mean, early_max", "measurement") == {
        "emergency": (1, 7, 7),
        "below": (1, 0.01, 0.01),
        "above": (1, 150, 150),
        "nines": (1, None, None),
        "words": (1, None, None),
        "pressure (upper)": (1, 120, 120),
        "pressure (lower)": (1, 80, 80),
        "glucose mg/dl": (2, 100, 110),
        "glucose mmol/l": (1, 5, 5),
    }


def test_a_supply_is_an_exposure_unless_credited_and_never_a_feature(built):
    supplies = of_stay(built, "is_exposure, early_events, first_hours", "supply")
    assert supplies == {"implant": (True, 0, 24)}


def test_a_line_called_total_is_a_cost_only_where_it_is_the_only_line(built):
    assert rows(built, "select direct_cost, count(*) from int_usable_stays group by 1") == [
        (100, 732)
    ]


def test_a_fact_is_a_number_only_if_its_column_is(built):
    query = """
        select encounter_id, feature, number, text
        from int_stay_details join int_usable_stays using (stay_id) where domain = 'fact'
    """
    assert set(rows(built, query)) == {
        ("E1", "x_score", 3.5, None),
        ("E1", "x_ward", None, "icu"),
        ("E0", "x_ward", None, "7"),
    }


@pytest.mark.parametrize(
    ("domain", "is_missing"),
    [
        ("medication", lambda day: day.month == 7),
        ("order_set", lambda day: day < date(2022, 4, 11)),
    ],
)
def test_stays_in_a_feeds_gap_are_unknown_there(built, domain, is_missing):
    query = "select encounter_id from int_missing_feeds join int_usable_stays using (stay_id)"
    unknown = rows(built, f"{query} where domain = '{domain}' and encounter_id ^@ 'D'")
    assert set(unknown) == {(f"D{n}",) for n, day in enumerate(DAYS) if is_missing(day)}


def test_whatever_is_left_out_is_counted(built):
    query = "select check_name, row_count from quality_input where table_name = 'medications'"
    assert dict(rows(built, query)) == {
        "events_cancelled": 2,
        "events_after_discharge": 1,
        "events_before_arrival": 1,
        "untimed_orders": 1,
        "feed_gap": 62,
    }
