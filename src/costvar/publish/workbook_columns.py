"""The workbook's columns, in order. Those that are read back are headed by their own names."""

from typing import NamedTuple

WHOLE, DECIMAL, DAY = "#,##0", "0.0", "yyyy-mm-dd"


class Column(NamedTuple):
    heading: str
    width: int
    number_format: str | None = None  # None for text.


Layout = dict[str, Column]
ANSWERS: Layout = {
    "verdict": Column("Verdict", 11),
    "note": Column("Note", 30),
    "reviewer": Column("Reviewer", 14),
    "reviewed_on": Column("Reviewed on", 13, DAY),
    "owner": Column("Owner", 16),
    "starts_on": Column("Starts on", 12, DAY),
    "target": Column("Target", 11, WHOLE),
    "clear_fields": Column("Clear fields", 11),
}
KEPT = [name for name in ANSWERS if name != "clear_fields"]
STANDING: Layout = {
    f"standing_{name}": ANSWERS[name]._replace(heading=f"Standing {ANSWERS[name].heading.lower()}")
    for name in KEPT
}
FINDINGS: Layout = {
    "rank": Column("Rank", 7, "0"),
    "exposure_name": Column("Practice or item", 26),
    "money_at_stake": Column("Money at stake", 11, WHOLE),
    "evidence": Column("Why it is listed", 52),
    "standing_verdict": STANDING["standing_verdict"],
    **ANSWERS,
    **STANDING,
    "saving": Column("Saved so far", 11, WHOLE),
    "status": Column("Status", 14),
    "family_name": Column("DRG family", 26),
    "lever": Column("What differs", 10),
    "kind": Column("Kind", 13),
    "variable_money": Column("Variable part", 11, WHOLE),
    "money_low": Column("At stake, low end", 11, WHOLE),
    "money_high": Column("At stake, high end", 11, WHOLE),
    "excess_cost_per_stay": Column("Extra cost a stay", 11, WHOLE),
    "excess_cost_low": Column("Extra cost, low end", 11, WHOLE),
    "excess_cost_high": Column("Extra cost, high end", 11, WHOLE),
    "exposed_stays": Column("Stays with it", 10, WHOLE),
    "stays": Column("All stays", 10, WHOLE),
    "comparator": Column("Compared with", 52),
    "attributed_to": Column("Whose choice", 18),
    "days_finding": Column("Length of stay", 18),
    "death_finding": Column("Deaths", 18),
    "complication_finding": Column("Complications", 18),
    "facility_discharge_finding": Column("Discharges to a facility", 18),
    "readmission_finding": Column("Readmissions", 18),
    "drg_system": Column("DRG system", 10),
    "drg_family": Column("Family code", 10),
    "domain": Column("Kind of item", 12),
    "exposure_code": Column("Item code", 24),
    "finding_id": Column("Finding id", 25),
    "last_reviewed": Column("Last reviewed", 12, DAY),
    "answers_so_far": Column("Answers so far", 10, "0"),
}
CASES: Layout = {
    "rank": FINDINGS["rank"],
    "exposure_name": FINDINGS["exposure_name"],
    "encounter_id": Column("Encounter id", 16),
    "read_first": Column("Read first", 8),
    "provider_id": Column("Provider", 13),
    "principal_diagnosis": Column("Principal diagnosis", 34),
    "principal_procedure": Column("Principal procedure", 34),
    "first_order_hours": Column("Hours to first order", 11, DECIMAL),
    "quantity": Column("Quantity", 11, DECIMAL),
    "item_cost": Column("Cost of the item", 11, WHOLE),
    "direct_cost": Column("Cost of the stay", 11, WHOLE),
    "expected_cost": Column("Expected cost", 11, WHOLE),
    "length_of_stay": Column("Days", 8, DECIMAL),
    "expected_days": Column("Expected days", 11, DECIMAL),
    "facility_id": Column("Facility", 13),
    "admitted_at": Column("Admitted", 12, DAY),
    "discharged_at": Column("Discharged", 13, DAY),
    "discharge_disposition": Column("Discharged to", 24),
    "has_complication": Column("Complication", 15),
    "is_readmitted": Column("Readmitted", 13),
    "drg_code": Column("DRG", 8),
    "finding_id": FINDINGS["finding_id"],
}
