"""What the hospital writes down: the input tables."""

import numpy as np
import pandas as pd

from .care import Course
from .catalogue import BOUGHT, Item
from .patients import FAMILIES, Stays, expit

Tables = dict[str, pd.DataFrame]
ORDERED_IN = {"pharmacy": "medications", "order set": "order_sets"}
ORDERED_IN |= dict.fromkeys(["imaging", "therapy", "cardiology", "blood", "lab"], "procedures")
# Log odds of each diagnosis in a usual patient, and its slopes on chronic and acute illness.
CONDITIONS = {"I10": (0, 0.3, 0), "E11.9": (-1.1, 0.6, 0), "N18.30": (-1.7, 1, 0)}
CONDITIONS |= {"I50.22": (-2, 1.1, 0), "J44.9": (-1.8, 0.7, 0), "F03.90": (-2.7, 0.9, 0)}
CONDITIONS |= {"E43": (-3.2, 1, 0), "J96.01": (-2.8, 0.3, 1), "G93.41": (-3, 0.4, 1)}
COMPLICATIONS = ["J95.821", "N17.9", "T83.511A", "F05", "I26.99", "A04.72"]
# Usual value, rise in its log with acute illness, noise, and unit.
RESULTS = {"Lactate": (1.5, 0.2, 0.38, "mmol/L"), "Creatinine": (1.1, 0.12, 0.35, "mg/dL")}
RESULTS |= {"Heart rate": (86, 0.06, 0.16, "/min"), "Systolic pressure": (128, -0.05, 0.15, "mmHg")}


def hours(count: np.ndarray) -> np.ndarray:
    return (count * 3600).astype("m8[s]")


def code_book(items: dict[str, Item], rng: np.random.Generator) -> pd.DataFrame:
    """Two rows for each product: its usual codes, then those it has once renumbered."""
    numbers, book = iter(rng.permutation(np.arange(10_000, 99_999))), []
    for number, item in enumerate(items.values()):
        table, apart = ORDERED_IN.get(item.category), rng.random() < 0.5
        for member in item.members.split("|"):
            for version in range(2):
                if version == 0 or item.quirk in ("local_code", "new_code"):
                    charge, order = f"C{next(numbers)}", f"R{next(numbers)}"
                row = {
                    "item": number,
                    "cost_category": item.category,
                    "item_code": None if item.category == "order set" else charge,
                    "description": f"{item.name} {member.split(':')[0]}".strip(),
                    "item_group": item.name if len(item.ratios) > 1 else None,
                    "code": table and (order if apart or item.quirk == "two_codes" else charge),
                }
                book.append(row | {"table": table, "quirk": item.quirk, "owner": item.owner})
    return pd.DataFrame(book)


def encounters(s: Stays, course: Course, rng: np.random.Generator) -> pd.DataFrame:
    hour = np.where(s.elective, rng.uniform(6, 10, s.n), rng.uniform(0, 23.9, s.n))
    admitted = s.discharge_day - course.days + hours(hour)
    handed_over = (course.icu_days >= 3) & (s.minutes == 0) & (rng.random(s.n) < 0.75)
    frail = rng.random(s.n) < expit(-1.7 + 0.6 * s.severity + course.complication)
    payer = rng.choice(["Commercial", "Medicaid", "Self-pay"], s.n, p=[0.62, 0.3, 0.08])
    columns = {
        "encounter_id": [f"E{number:07}" for number in range(s.n)],
        "patient_id": [f"M{number:07}" for number in rng.permutation(s.n)],
        "admitted_at": admitted,
        "discharged_at": s.discharge_day + hours(rng.uniform(10, 18, s.n)),
        "length_of_stay": course.days,
        "age": s.age.astype(int),
        "sex": rng.choice(["F", "M"], s.n),
        "payer": np.where(s.age >= 65, "Medicare", payer),
        "admission_type": np.where(s.elective, "Elective", "Emergency"),
        "discharge_disposition": np.select([course.died, frail], ["Expired", "SNF"], "Home"),
        "facility_id": s.facility_ids[s.facility],
        "provider_id": s.provider_ids[np.where(handed_over, s.intensivist, s.provider)],
        "operating_provider_id": pd.Series(s.provider_ids[s.provider]).where(s.minutes > 0),
        "service_line": FAMILIES.service.to_numpy()[s.family],
    }
    return pd.DataFrame(columns).assign(patient_class="Inpatient")


def chart(s: Stays, course: Course, stays: pd.DataFrame, rng: np.random.Generator) -> Tables:
    """DRGs, diagnoses and early results: an imperfect view of how ill each patient was."""
    family, ids = FAMILIES.iloc[s.family].reset_index(), stays[["encounter_id"]]
    coding = rng.normal(0, 0.2, 5)[s.facility] + 0.004 * s.month
    weight = 0.7 * s.chronic + 0.4 * s.acute + 1.3 * course.complication + coding + 0.5 * s.risk
    tier = np.digitize(weight + rng.normal(0, 0.6, s.n), [0.7, -0.5])
    code = [drgs.split()[: at + 1][-1] for drgs, at in zip(family.drgs, tier, strict=True)]
    drgs = ids.assign(drg_system="MS-DRG", drg_code=code, drg_name=family["name"])

    principal = family.hard_diagnosis.where(s.hard, family.usual_diagnosis)
    found = [ids.assign(code=principal, present_on_admission="Y", is_principal=True)]
    secondary = ids.assign(present_on_admission="Y", is_principal=False)
    for name, (usual, chronic, acute) in CONDITIONS.items():
        chance = expit(usual + chronic * s.chronic + 0.6 * acute * s.acute + coding)
        found.append(secondary.assign(code=name)[rng.random(s.n) < chance])
    acquired = secondary.assign(code=rng.choice(COMPLICATIONS, s.n), present_on_admission="N")
    found.append(acquired[course.complication & (rng.random(s.n) < 0.85)])
    diagnoses = pd.concat(found).drop_duplicates(["encounter_id", "code"])

    results = []
    for name, (level, rise, noise, unit) in RESULTS.items():
        value = (level * rng.lognormal(rise * s.acute, noise)).round(1)
        at = stays.admitted_at + hours(rng.uniform(0, 2, s.n))
        result = ids.assign(code=name, measured_at=at, value=value, unit=unit)
        results.append(result[rng.random(s.n) < expit(s.acute + (name != "Lactate") * 4)])
    return {"drgs": drgs, "diagnoses": diagnoses, "measurements": pd.concat(results)}


def ledger(
    s: Stays, stays: pd.DataFrame, lines: pd.DataFrame, book: pd.DataFrame, rng: np.random.Generator
) -> Tables:
    """Cost lines, and an order for each course of an item that is ordered."""
    stay, day = lines.stay.to_numpy(), lines.day.to_numpy()
    entry = np.searchsorted(book["item"], np.arange(book["item"].max() + 1))[lines["item"]]
    entry += 2 * lines.member.to_numpy()
    local = (book.quirk == "local_code").to_numpy()[entry] & (s.facility[stay] == rng.integers(4))
    entry += local | (book.quirk == "new_code").to_numpy()[entry] & (s.month[stay] >= 27)
    admitted = stays.admitted_at.to_numpy()
    lines = lines.assign(entry=entry, date=admitted.astype("M8[D]")[stay] + day)
    lines = lines.iloc[np.argsort((stay * 1000 + day) + rng.random(len(day)))]

    billed = lines[book.item_code.notna().to_numpy()[lines.entry]].reset_index(drop=True)
    columns = ["cost_category", "item_code", "description", "item_group"]
    costs = book[columns].take(billed.entry).reset_index(drop=True)
    costs.insert(0, "encounter_id", stays.encounter_id.array.take(billed.stay))
    variable = np.where(book.cost_category.isin(BOUGHT), 0.95, 0.55)[billed.entry]
    costs = costs.assign(
        quantity=billed.quantity, service_date=billed.date.astype("date32[pyarrow]")
    )
    costs["direct_cost"] = billed.cost.round(2)
    costs["variable_cost"] = (billed.cost * variable).round(2)

    courses = lines[book.code.notna().to_numpy()[lines.entry]].groupby(["stay", "entry"])
    placed = courses.agg({"date": "min", "quantity": "sum"}).reset_index()
    orders = book.take(placed.entry).reset_index(drop=True)
    start = np.maximum(placed.date.to_numpy(), admitted[placed.stay])
    left = (placed.date.to_numpy() + np.timedelta64(1, "D") - start) / np.timedelta64(1, "h")
    left = np.where(orders.table == "order_sets", np.minimum(left, 4), left)
    by = np.where(orders.owner == "consultant", s.consultant[placed.stay], s.provider[placed.stay])
    orders = orders.assign(
        encounter_id=stays.encounter_id.array.take(placed.stay),
        ordered_at=start + hours(left * rng.beta(2, 3, len(left))),
        ordered_by=pd.array(s.provider_ids).take(by),
        quantity=placed.quantity,
    )
    columns = ["encounter_id", "code", "description", "ordered_at", "ordered_by", "quantity"]
    tables = {str(name): rows[columns] for name, rows in orders.groupby("table")}
    operations = stays[["encounter_id"]].assign(
        code=FAMILIES.operation.to_numpy()[s.family],
        description=FAMILIES["name"].to_numpy()[s.family],
        ordered_at=admitted,
        ordered_by=s.provider_ids[s.provider],
    )
    principal = operations.dropna().assign(quantity=1, is_principal=True)
    tables["procedures"] = pd.concat([principal, tables["procedures"].assign(is_principal=False)])
    return tables | {"costs": costs}


def extract(
    s: Stays, course: Course, lines: pd.DataFrame, book: pd.DataFrame, rng: np.random.Generator
) -> Tables:
    """Every input table."""
    stays = encounters(s, course, rng)
    return {"encounters": stays} | chart(s, course, stays, rng) | ledger(s, stays, lines, book, rng)
