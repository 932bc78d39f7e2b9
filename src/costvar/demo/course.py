"""What happens in a stay, given its luck and the choices made.

Nothing here is random, so running it again with one choice changed gives the counterfactual.
"""

import numpy as np
from scipy.special import expit, logit

from costvar.demo import catalog
from costvar.demo.hospital import EFFECTS, LAGGED_ONSET_DAY, Hospital

Columns = dict[str, np.ndarray]  # one entry a stay in each array

DISPOSITIONS = [
    "Expired",
    "Hospice",
    "Transfer to another hospital",
    "Left against medical advice",
    "Skilled nursing facility",
    "Home health",
    "Home",
]
CUT_SHORT = 4  # the dispositions before this one end a stay early


def of_condition(stays: Columns, column: str) -> np.ndarray:
    """A property of each stay's condition."""
    return catalog.conditions()[column].to_numpy()[stays["condition"]]


def of_provider(hospital: Hospital, stays: Columns, column: str) -> np.ndarray:
    """A property of each stay's provider, or of their facility."""
    return hospital.providers[column].to_numpy()[stays["provider"]]


def effects_of(hospital: Hospital, used: np.ndarray) -> Columns:
    """Each of EFFECTS, summed over a stay's choices."""
    return {name: (used * hospital.choices[name].to_numpy()).sum(axis=1) for name in EFFECTS}


def complication_risk(stays: Columns, effects: Columns) -> np.ndarray:
    """The chance of a complication."""
    odds = -2.9 + 0.6 * stays["severity"] + 0.3 * of_condition(stays, "is_surgical")
    return expit(odds + 0.5 * np.log(of_condition(stays, "days") / 3) + effects["complication"])


def run_course(hospital: Hospital, stays: Columns, effects: Columns) -> Columns:
    """Complication, disposition, days, ICU days and readmission."""
    complicated = stays["luck"][:, 0] < complication_risk(stays, effects)
    return course_given(hospital, stays, effects, complicated)


def course_given(
    hospital: Hospital, stays: Columns, effects: Columns, complicated: np.ndarray
) -> Columns:
    """The course of each stay, once it is settled whether it has a complication."""
    severity, luck = stays["severity"], stays["luck"]
    dying = logit(of_condition(stays, "risk") / 100) - 0.6 + 0.9 * severity + 1.2 * complicated
    frailty = (stays["age"] - 70) / 14 + 0.5 * severity + 0.8 * complicated
    chances = [expit(dying), expit(dying - 0.7), 0.012, 0.008, expit(frailty - 1.5), 0.2]
    happened = [luck[:, 1 + at] < chance for at, chance in enumerate(chances)]
    disposition = np.select(happened, range(len(chances)), len(chances))

    after_onset = stays["admitted_day"] >= LAGGED_ONSET_DAY
    lagged = of_provider(hospital, stays, "lagged_log_days") * after_onset
    log_days = 0.24 * severity + 0.3 * stays["is_dear"] + 0.2 * stays["is_extended"]
    log_days += of_provider(hospital, stays, "pace") + lagged + 0.3 * stays["noise"][:, 0] - 0.12
    plain = of_condition(stays, "days") * np.exp(log_days)
    days = np.maximum(plain + effects["days"], 0.5 * plain)
    extra_days = complicated * 2.8 * np.exp(0.6 * stays["noise"][:, 1])
    days += extra_days + 0.7 * (disposition == CUT_SHORT)
    days *= np.where(disposition < CUT_SHORT, 0.3 + 0.7 * luck[:, 7], 1)
    days = np.maximum(days, 0.3)

    critical = severity + 1.2 * complicated + 0.6 * stays["noise"][:, 2]
    critical += 1.5 * catalog.scope("Cardiothoracic surgery")[stays["condition"]]
    icu_days = days * np.clip(0.22 * (critical - 1.3), 0, 0.8) + effects["icu"]

    returning = np.where(catalog.scope("medical")[stays["condition"]], -2.1, -2.9)
    returning += 0.35 * severity + 0.4 * complicated + effects["readmission"]
    returning -= 1.5 * catalog.scope("birth")[stays["condition"]]
    return {
        "is_complicated": complicated,
        "disposition": disposition,
        "days": days,
        "icu_days": np.minimum(icu_days, days) * of_provider(hospital, stays, "has_icu"),
        "is_readmitted": (luck[:, 8] < expit(returning)) & (disposition > 1),
    }
