"""One hospital with placeholders among its people, and patients who come back."""

import random
from datetime import datetime, timedelta

import pandas as pd
import pytest

from input_files import bare, read_input, rows, the_failure, write

START = datetime(2022, 1, 1, 8)
NOBODIES = ["0", "000000", "-1", "9999999999", "UNKNOWN", "Unk", "Not Assigned", "TBD", "XXX", "?"]
NOBODIES += ["Provider, Generic", "UNKNOWN PROVIDER", "*Unspecified", "NO_PROVIDER", "0.0"]
DOCTORS = ["Nunke", "NOLAN", "TEST0042", "10", "999", "-4211", "Dr No 7", "Иванов", "Unknown, Jo"]
# The first stay's disposition, the hours until the next, what is special about it, and the answer.
RETURNS = {
    "bounces": ("01", 72, {}, True),
    "that_evening": ("01", 9, {}, True),
    "from_nursing_home": ("03", 120, {}, True),
    "late": ("01", 24 * 40, {}, False),
    "to_rehabilitation": ("62", 0.2, {}, False),
    "to_hospice": ("51", 3, {}, False),
    "moves_unmarked": (None, 0.1, {}, False),
    "rehabilitation_class": ("01", 48, {"patient_class": "Rehab"}, False),
    "chemotherapy_drg": ("01", 240, {"drg": 847}, False),
    "chemotherapy_code": ("01", 240, {"principal": "Z51.11"}, False),
    "prosthesis_code": ("01", 240, {"principal": "Z44.101"}, False),
    "not_elective": ("01", 240, {"admission_type": "Not Elective"}, True),
    "against_advice": ("07", 48, {}, None),
}
# A secondary diagnosis and its flag, and whether it is the patient's state on admission.
DIAGNOSES = {
    ("Z99.2", "1"): True, ("Z94.0", "E"): True, ("I69.351", ""): True, ("Z8673", ""): True,
    ("V45.11", "Exempt"): True, ("I10", "Y"): True, ("N17.9", ""): False, ("Z99.81", "N"): False,
    ("Z99.11", "1"): False, ("Z78.1", "Exempt"): False, ("Z51.5", ""): False,
    ("Z59.00", ""): True, ("Z91.81", ""): True, ("Z48.1", "E"): False, ("Z74.01", "1"): False,
}  # fmt: skip


def stay(name, admitted, days=3, **facts):
    dates = {"admitted_at": admitted, "discharged_at": admitted + timedelta(days)}
    return {"encounter_id": name, "patient_id": name, "age": 70, "drg": 100} | dates | facts


def ordinary(n, chance):
    """Twenty specialties of two DRGs, of which the first eight are surgical."""
    specialty = 0 if n % 4 == 0 else chance.randrange(20)
    is_surgical = specialty < 8
    row = stay(
        f"E{n}",
        START + timedelta(hours=5 * n),
        age=chance.randrange(20, 95),
        drg=200 + 2 * specialty + chance.randrange(2),
        provider_id=f"A{specialty}" if chance.random() > 0.2 else "77123",
        operating_provider_id=f"S{specialty}" if is_surgical else "88123",
    )
    return row | ({"patient_id": "55123"} if n % 50 == 1 else {})


def hospital():
    chance = random.Random(1)
    stays = [ordinary(n, chance) for n in range(3000)]
    for n, name in enumerate(NOBODIES + DOCTORS):
        ids = dict.fromkeys(["patient_id", "provider_id", "operating_provider_id"], name)
        stays.append(stay(f"named{n}", START, **ids))
    for n in range(50):
        # She has two slips in her record.
        facts = {"age": 7 if n == 9 else 40 + n // 30, "sex": "M" if n == 20 else "F"}
        stays.append(stay(f"often{n}", START + timedelta(11 * n), patient_id="often", **facts))
    for n in range(8):
        stays.append(stay(f"beds{n}", START + timedelta(2 * n), 9, patient_id="two_beds", age=None))
    stays += [stay(f"turn{n}", START, patient_id=str(n)) for n in (9998, 9999)]
    for name, (disposition, hours, facts, _) in RETURNS.items():
        stays.append(stay(name, START, discharge_disposition=disposition))
        back = START + timedelta(3, hours=hours)
        stays.append(stay(f"{name}_again", back, patient_id=name, **facts))
    account = {"patient_id": "billed", "account_id": "B1"}
    return pd.DataFrame(
        [
            *stays,
            stay("still_in", START, discharge_disposition="30"),
            stay("interim", START, 30, discharge_disposition="30", **account),
            stay("last_bill", START + timedelta(30), discharge_disposition="01", **account),
        ]
    )


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder, stays = tmp_path_factory.mktemp("people"), hospital()
    ids = stays[["encounter_id"]]
    drgs = ids.assign(drg_code=stays.drg)[stays.encounter_id != "interim"]
    principals = ids.assign(code=stays.principal.fillna("J18.9"), is_principal="Y")
    others = pd.DataFrame(list(DIAGNOSES), columns=["code", "present_on_admission"])
    tables = {
        "encounters": stays.drop(columns=["drg", "principal"]),
        "costs": ids.assign(direct_cost=100 + stays.index),
        "drgs": pd.concat([drgs.assign(drg_system="MS"), drgs[3:].assign(drg_system="APR")]),
        "diagnoses": pd.concat([principals, others.assign(encounter_id="E7")]),
    }
    (folder / "input").mkdir()
    for name, table in tables.items():
        table.to_csv(folder / f"input/{name}.csv", index=False)
    return read_input(folder, input_dir=folder / "input")


@pytest.fixture(scope="module")
def stays(built):
    found = built.sql("from costvar_work.int_usable_stays").set_index("encounter_id")
    return found.astype(object).where(found.notna(), None)


@pytest.mark.parametrize("name", NOBODIES + DOCTORS)
def test_a_placeholder_is_known_by_its_spelling(stays, name):
    row = stays.loc[f"named{(NOBODIES + DOCTORS).index(name)}"]
    ids = {row.patient_id, row.provider_id, row.operating_provider_id}
    assert ids == {name if name in DOCTORS else None}


def test_an_id_in_every_specialty_is_nobody_but_the_busiest_doctor_is_somebody(stays):
    ordinary = stays[stays.index.str.fullmatch(r"E\d+")]
    assert set(ordinary.provider_id) == {None, *(f"A{n}" for n in range(20))}
    assert set(ordinary.operating_provider_id) == {None, *(f"S{n}" for n in range(8))}


def test_an_id_of_many_ages_or_in_two_beds_is_nobody_but_a_frequent_patient_is_somebody(stays):
    assert stays.patient_id.value_counts().loc[lambda n: n > 2].to_dict() == {"often": 50}
    nobodies = stays.loc[[f"E{n}" for n in range(1, 3000, 50)]]
    assert set(nobodies.is_readmitted) == {None}
    assert nobodies.patient_hash.is_unique
    assert stays.is_readmitted["often3"]
    assert stays.patient_id["turn9999"] == "9999"


def test_placeholders_are_counted(built):
    query = "select column_name, row_count from quality_input where check_name = 'placeholder_ids'"
    assert dict(rows(built, query))["patient_id"] == 60 + 8 + len(NOBODIES)


@pytest.mark.parametrize("patient", RETURNS)
def test_readmissions_are_counted_as_cms_does(stays, patient):
    assert stays.is_readmitted[patient] == RETURNS[patient][-1]


def test_status_30_is_an_open_stay_until_its_last_bill(built, stays):
    query = "select stay_key, reason from int_stays_with_cost_and_drg where reason is not null"
    assert rows(built, query) == [("still_in", "still_open")]
    assert stays.length_of_stay["interim"] == 33


def test_a_few_missing_drgs_leave_the_primary_system_alone_and_are_counted(built):
    query = "select distinct drg_system from int_stay_drgs where is_primary_system"
    assert rows(built, query) == [("APR-DRG",)]
    query = "select row_count, direct_cost from quality_input where check_name ^@ 'not_in_primary'"
    assert rows(built, query) == [(3, 100 + 101 + 102)]


def test_a_diagnosis_exempt_from_flagging_came_with_the_patient_unless_a_stay_can_cause_it(built):
    query = "select code, early_events > 0 from int_stay_codes join int_codes using (code_id)"
    found = dict(rows(built, f"{query} where is_exposure and not is_principal"))
    assert found == {code: is_state for (code, _), is_state in DIAGNOSES.items()}


def test_a_coverage_that_few_stays_cannot_support_stops_the_build(tmp_path):
    folder = write(tmp_path / "input", **bare(48))
    failure = the_failure(read_input(tmp_path, input_dir=folder, coverage=0.99, passes=False))
    assert "coverage is 0.99, which takes at least 300 usable stays" in failure
