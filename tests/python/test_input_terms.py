"""The seed of words, against the UB-04's and HL7's own lists."""

import duckdb
import pytest

from building import ROOT

SENT = "Discharged/transferred to "
# UB-04 form locator 17. The second code is the same, with a planned readmission.
STATUSES = [
    ("01 81", "Discharged to home or self care (routine discharge)", "home"),
    ("02 82", SENT + "a short-term general hospital for inpatient care", "transfer"),
    ("03 83", SENT + "skilled nursing facility (SNF) with Medicare certification", "facility"),
    ("04 84", SENT + "a facility that provides custodial or supportive care", "facility"),
    ("05 85", SENT + "a designated cancer center or children's hospital", "transfer"),
    (
        "06 86",
        SENT + "home under care of an organized home health service organization in "
        "anticipation of covered skilled care",
        "home",
    ),
    ("07", "Left against medical advice or discontinued care", "against_advice"),
    ("09", "Admitted as an inpatient to this hospital", "other"),
    ("20", "Expired", "died"),
    ("21 87", SENT + "court/law enforcement", "other"),
    ("30", "Still patient or expected to return for outpatient services", "still_in"),
    ("30", "Still a patient", "still_in"),
    ("40", "Expired at home", "died"),
    ("41", "Expired in a medical facility (hospital, SNF, ICF or free standing hospice)", "died"),
    ("42", "Expired - place unknown", "died"),
    ("43 88", SENT + "a federal health care facility", "transfer"),
    ("50", "Hospice - home", "hospice"),
    ("51", "Hospice - medical facility", "hospice"),
    ("61 89", SENT + "a hospital-based Medicare approved swing bed", "facility"),
    ("62 90", SENT + "an inpatient rehabilitation facility (IRF)", "facility"),
    ("63 91", SENT + "a Medicare certified long term care hospital (LTCH)", "facility"),
    ("64 92", SENT + "a nursing facility certified under Medicaid", "facility"),
    ("65 93", SENT + "a psychiatric hospital or distinct part unit of a hospital", "facility"),
    ("66 94", SENT + "a critical access hospital (CAH)", "transfer"),
    ("69", SENT + "a designated disaster alternative care site", "other"),
    ("70 95", SENT + "another type of health care institution not defined elsewhere", "other"),
]
# HL7 tables 0004, 0007 and 0038, UB-04 form locator 14, FHIR's codes, and words that hospitals use.
WORDS = {
    ("patient_class", "inpatient"): "I|Inpatient|B|Obstetrics|Telemetry|IMP|ACUTE|NONAC|INPT|IN",
    ("patient_class", "outpatient"): "E|Emergency|O|Outpatient|P|Preadmit|R|Recurring patient|"
    "AMB|EMER|OBSENC|PRENC|VR|HH|Obs|Observation|Telehealth|Obstetrics Outpatient|"
    "Telemetry observation|OUT|OBV|Non-Inpatient",
    ("admission_type", "unplanned"): "1|Emergency|2|Urgent|5|Trauma|A|Accident|E|U|L|"
    "Labor and Delivery|Not Elective|Non-elective|Not planned|Unscheduled|ED|1.0",
    ("admission_type", "planned"): "3|Elective|4|Newborn|C|N|R|Routine|Non-urgent|3.0",
    ("status", "cancelled"): "CA|Order was canceled|ER|Error, order not found|HD|"
    "Order is on hold|on-hold|not-done|not-taken|entered-in-error|revoked|draft|Not Completed|"
    "Signed and Held|Not yet given|MAR Hold|Not ordered|No Show",
    ("discharge_disposition", "other"): "Not expired|Discharged alive",
    ("status", "given"): "A|Some, but not all, results available|CM|Order is completed|DC|"
    "Order was discontinued|IP|In process, unspecified|RP|Order has been replaced|SC|"
    "In process, scheduled|active|in-progress|stopped|MAR Unhold|Released from hold",
    ("drg_status", "working"): "Admitting|Working|Unbilled|Not billed|Uncoded|Incomplete|"
    "Discharged not final billed",
    ("cost_category", "bought"): "Cath lab supplies|Operating room implants|Drugs|Blood",
    ("cost_category", "staffed"): "Room and board|Laboratory|Blood gas lab|Support services",
    ("drg_status", "final"): "Final|Billed|Final billed|Coding complete",
}
TERMS = duckdb.connect()
TERMS.read_csv(str(ROOT / "seeds/input_terms.csv")).create("terms")


def meanings(kind, words):
    query = "select min_by(meaning, priority) from terms where kind = ? and "
    query += "regexp_matches(?, '(?i)' || pattern)"
    return {word: TERMS.execute(query, [kind, word]).fetchone()[0] for word in words}


@pytest.mark.parametrize(("codes", "text", "meaning"), STATUSES)
def test_a_discharge_status_means_the_same_as_its_code_and_as_its_text(codes, text, meaning):
    code, *planned = codes.split()
    words = [code, code.lstrip("0"), text, f"{code} - {text}", *planned]
    words += [f"{text} with a planned acute care hospital inpatient readmission" for _ in planned]
    assert meanings("discharge_disposition", words) == dict.fromkeys(words, meaning)


@pytest.mark.parametrize(("kind", "meaning"), WORDS)
def test_classes_types_and_statuses(kind, meaning):
    words = WORDS[kind, meaning].split("|")
    assert meanings(kind, words) == dict.fromkeys(words, meaning)
