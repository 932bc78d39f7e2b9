"""The encounters, drgs and costs tables of simulated stays."""

import numpy as np
import pandas as pd
import pyarrow as pa

from costvar.demo import catalog
from costvar.demo.charges import beds
from costvar.demo.course import DISPOSITIONS, Columns, of_condition
from costvar.demo.hospital import START, Hospital


def moments(days: np.ndarray) -> np.ndarray:
    """Days since the hospital's first, as times to the minute."""
    return START + (np.floor(days * 1440).astype("int64") * 60).astype("timedelta64[s]")


def labels(names: list[str] | pd.Series, positions: np.ndarray) -> pa.Array:
    """Text by position, without a string for every row. A negative position is null."""
    indices = pa.array(positions.astype("int32"), mask=positions < 0)
    return pa.DictionaryArray.from_arrays(indices, pa.array(list(names), pa.string()))


def pick(shares: dict[str, float], draws: np.ndarray) -> pa.Array:
    """A label for each uniform draw, in these shares."""
    return labels(list(shares), np.searchsorted(np.cumsum(list(shares.values()))[:-1], draws))


def encounters(rng: np.random.Generator, hospital: Hospital, stays: Columns) -> pa.Table:
    """One row a stay."""
    providers, provider, count = hospital.providers, stays["provider"], len(stays["age"])
    is_surgical, kind = of_condition(stays, "is_surgical"), of_condition(stays, "kind")
    is_emergency = np.isin(kind, ["medical", "urgent"])
    race, ethnicity, insurance = stays["background"].T
    payers = {"Commercial": 0.55, "Medicaid": 0.3, "Self-pay": 0.05, "Medicare": 0.1}
    sources = np.where(stays["severity"] + rng.normal(size=count) > 2.4, 2, is_emergency)
    return pa.table(
        {
            "encounter_id": stays["encounter_id"],
            "patient_id": stays["patient_id"],
            "arrived_at": moments(stays["admitted_day"] - stays["waited_days"]),
            "admitted_at": moments(stays["admitted_day"]),
            "discharged_at": moments(stays["admitted_day"] + stays["days"]),
            "length_of_stay": stays["days"].round(2),
            "age": stays["age"].astype(int),
            "sex": labels(["M", "F"], stays["is_female"].astype(int)),
            "race": pick({"White": 0.6, "Black": 0.17, "Asian": 0.11, "Other": 0.12}, race),
            "ethnicity": pick({"Not Hispanic": 0.82, "Hispanic": 0.18}, ethnicity),
            "payer": pick(payers, np.where(stays["age"] >= 65, 1, insurance)),
            "admission_type": labels(["Elective", "Emergency"], is_emergency.astype(int)),
            "admission_source": labels(["Clinic", "Emergency room", "Transfer"], sources),
            "discharge_disposition": labels(DISPOSITIONS, stays["disposition"]),
            "facility_id": providers.facility_id.to_numpy()[provider],
            "provider_id": labels(providers.provider_id, stays["attending"]),
            "operating_provider_id": labels(
                providers.provider_id, np.where(is_surgical, provider, -1)
            ),
            "service_line": of_condition(stays, "service"),
            "patient_class": labels(["Inpatient"], np.zeros(count, int)),
            "x_frailty_score": (4 + stays["measured_severity"] + rng.normal(size=count))
            .clip(1, 9)
            .round(),
        }
    )


def drgs(hospital: Hospital, stays: Columns) -> pa.Table:
    """Both systems. A complication, or a habit of coding malnutrition, raises the tier."""
    is_upcoded = stays["marked"][:, hospital.markers.code == "E44.0"][:, 0]
    illness = stays["severity"] + 1.4 * stays["is_complicated"] + 0.7 * is_upcoded
    tier = np.maximum(np.digitize(illness, [-0.2, 0.9]), stays["is_complicated"])
    splits = of_condition(stays, "ms_splits")
    step = np.minimum(2 - tier, splits - 1)
    suffixes = np.array(
        [["", "", ""], [", higher tier", ", lower tier", ""], [" with MCC", " with CC", " alone"]]
    )
    conditions = catalog.conditions()

    def names(system: str) -> np.ndarray:
        shared = conditions.groupby(system).name.transform(" / ".join)
        return shared.to_numpy()[stays["condition"]]

    ms_codes = np.char.zfill((of_condition(stays, "ms_first") + step).astype(str), 3)
    severity = 1 + np.digitize(illness, [-0.5, 0.6, 1.8])
    apr_codes = of_condition(stays, "apr_drg") + "-" + severity.astype(str)
    ms_names = names("ms_drgs") + suffixes[splits - 1, step]
    return pa.table(
        {
            "encounter_id": np.tile(stays["encounter_id"], 2),
            "drg_system": np.repeat(["MS-DRG", "APR-DRG"], len(tier)),
            "drg_code": np.concatenate([ms_codes, apr_codes]),
            "drg_name": np.concatenate([ms_names, names("apr_drg")]),
        }
    )


def cost_lines(hospital: Hospital, stays: Columns, charges: Columns) -> Columns:
    """The charges, with those that go on through the stay spread over consecutive days."""
    items, stay, item = hospital.items, charges["stay"], charges["item"]
    admitted, units = stays["admitted_day"][stay], charges["units"]
    first = np.floor(admitted + charges["day"]).astype(int)
    last = np.floor(admitted + stays["days"][stay]).astype(int)
    bed = beds(stays)
    is_ward, is_icu = ((items.basis == name).to_numpy()[item] for name in ("ward", "icu"))
    span = np.select([is_ward, is_icu], [bed["ward"][stay], bed["icu"][stay]], last - first + 1)
    is_spread = items.basis.isin(["day", "ward", "icu", "complication"]).to_numpy()[item]
    count = np.where(is_spread, np.minimum(units, span), 1) * items.is_billed.to_numpy()[item]

    charge = np.repeat(np.arange(len(count)), count)
    nth = np.arange(len(charge)) - (np.cumsum(count) - count)[charge]
    each, spare = np.divmod(units[charge], count[charge])
    quantity, stay = each + (nth < spare), stay[charge]
    waits = is_ward[charge] & (nth >= bed["before_icu"][stay])
    money = (quantity * charges["price"][charge]).round(2)
    return {
        "stay": stay,
        "item": item[charge],
        "is_recoded": charges["is_recoded"][charge],
        "quantity": quantity,
        "day": first[charge] + nth + waits * bed["icu"][stay],
        "direct_cost": money,
        "variable_cost": (money * items.variable.to_numpy()[item[charge]]).round(2),
    }


def itemised_costs(hospital: Hospital, stays: Columns, lines: Columns) -> pa.Table:
    """One row for each stay, item and day."""
    items, item = hospital.items, lines["item"]

    def text(column: str) -> pa.Array:
        positions, names = pd.factorize(items[column].replace("", None))
        return labels(list(names), positions[item])

    codes = [*items.item_code, *items.other_item_code]
    return pa.table(
        {
            "encounter_id": labels(stays["encounter_id"].tolist(), lines["stay"]),
            "cost_category": text("cost_category"),
            "item_code": labels(codes, item + len(items) * lines["is_recoded"]),
            "description": text("description"),
            "item_group": text("group"),
            "quantity": lines["quantity"],
            "service_date": START.astype("datetime64[D]") + lines["day"],
            "direct_cost": lines["direct_cost"],
            "variable_cost": lines["variable_cost"],
        }
    )


def total_costs(stays: Columns, lines: Columns) -> pa.Table:
    """One row a stay."""
    money = ("direct_cost", "variable_cost")
    totals = {name: np.bincount(lines["stay"], lines[name]).round(2) for name in money}
    return pa.table({"encounter_id": stays["encounter_id"], **totals})
