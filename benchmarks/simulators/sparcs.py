"""Simulated discharges in the layout of New York's 2022 SPARCS file, for benchmarks."""

import json
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv
from scipy.special import expit

from costvar.demo.admissions import choose
from costvar.demo.billing import labels, pick

BLOCK = 200_000
DRGS, FACILITIES, DIAGNOSES, PROCEDURES = 300, 200, 480, 320
AGES = ["0 to 17", "18 to 29", "30 to 49", "50 to 69", "70 or Older"]
LEVELS = ["Minor", "Moderate", "Major", "Extreme"]
DISPOSITIONS = {
    "Home or Self Care": 0.66,
    "Home w/ Home Health Services": 0.15,
    "Skilled Nursing Home": 0.11,
    "Left Against Medical Advice": 0.03,
    "Short-term Hospital": 0.02,
    "Expired": 0.03,
}
PAYERS = {"Medicare": 0.4, "Medicaid": 0.3, "Private Health Insurance": 0.28, "Self-Pay": 0.02}


def write_sparcs(folder: Path, stays: int = 2_100_000, seed: int = 0) -> None:
    """Write discharges.csv, and a truth.json that marks it as simulated. No driver is planted."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "discharges.csv").open("wb") as file:
        for first in range(0, stays, BLOCK):
            table = draw_discharges(seed, first, min(BLOCK, stays - first))
            csv.write_csv(table, file, csv.WriteOptions(include_header=first == 0))
    truth = {"simulated": True, "stays": stays, "seed": seed, "exposures": []}
    (folder / "truth.json").write_text(json.dumps(truth))


def dollars(amounts: np.ndarray) -> pa.Array:
    """Money as the state writes it, such as 7,552.54."""
    return pa.array(map("{:,.2f}".format, amounts.tolist()), pa.string())


def numbered(pattern: str, count: int, positions: np.ndarray) -> pa.Array:
    """The pattern, filled with each position counted from one."""
    return labels([pattern.format(number + 1) for number in range(count)], positions)


def draw_discharges(seed: int, first: int, count: int) -> pa.Table:
    """One block of rows. The DRGs and facilities depend on the seed alone."""
    state, rng = np.random.default_rng(seed), np.random.default_rng([seed, 1, first])
    drg = choose(rng, state.permutation((np.arange(DRGS) + 6.0) ** -1.3), count)
    facility = choose(rng, state.lognormal(0, 1, FACILITIES), count)
    is_surgical = (state.random(DRGS) < 0.4)[drg]
    diagnosis = (7 * drg + rng.geometric(0.5, count)) % DIAGNOSES
    procedure = (5 * drg + rng.geometric(0.4, count)) % PROCEDURES
    procedure[~is_surgical & (rng.random(count) < 0.45)] = -1
    age = (state.integers(1, 5, DRGS)[drg] + rng.integers(-1, 2, count)).clip(0, 4)
    is_emergency = rng.random(count) < expit(1.8 - 2.5 * is_surgical)
    illness = 0.25 * (age - 3) + 0.4 * is_emergency + rng.normal(size=count)
    severity = np.digitize(illness, [-0.4, 0.6, 1.6])
    log_days = state.normal(1.1, 0.4, DRGS)[drg] + state.normal(0, 0.15, DIAGNOSES)[diagnosis]
    days = np.ceil(np.exp(log_days + 0.35 * illness + rng.normal(0, 0.55, count)))
    theatre = is_surgical * state.lognormal(9, 0.6, DRGS)[drg]
    cost = (1500 + 2000 * days + theatre) * state.lognormal(0, 0.35, FACILITIES)[facility]
    cost *= rng.lognormal(0, 0.25, count)
    stay_length = pa.array(days.astype(int)).cast(pa.string())
    same, blank = np.zeros(count, int), pa.nulls(count, pa.string())
    return pa.table(
        {
            "Hospital Service Area": numbered("Area {}", 8, facility % 8),
            "Hospital County": numbered("County {}", 56, facility % 56),
            "Operating Certificate Number": 7_000_000 + facility,
            "Permanent Facility Id": 1 + facility,
            "Facility Name": numbered("Simulated Hospital {}", FACILITIES, facility),
            "Age Group": labels(AGES, age),
            "Zip Code - 3 digits": 100 + facility % 50,
            "Gender": pick({"F": 0.54, "M": 0.46}, rng.random(count)),
            "Race": pick(
                {"White": 0.55, "Black/African American": 0.18, "Other Race": 0.27},
                rng.random(count),
            ),
            "Ethnicity": pick(
                {"Not Span/Hispanic": 0.84, "Spanish/Hispanic": 0.16}, rng.random(count)
            ),
            "Length of Stay": pc.if_else(days >= 120, "120 +", stay_length),
            "Type of Admission": labels(["Elective", "Emergency"], is_emergency.astype(int)),
            "Patient Disposition": pick(DISPOSITIONS, expit(illness + rng.logistic(size=count))),
            "Discharge Year": 2022 + same,
            "CCSR Diagnosis Code": numbered("DX{:03}", DIAGNOSES, diagnosis),
            "CCSR Diagnosis Description": numbered("Simulated diagnosis {}", DIAGNOSES, diagnosis),
            "CCSR Procedure Code": numbered("PR{:03}", PROCEDURES, procedure),
            "CCSR Procedure Description": numbered("SIMULATED PROCEDURE {}", PROCEDURES, procedure),
            "APR DRG Code": 1 + 3 * drg,
            "APR DRG Description": numbered("SIMULATED CONDITION {}", DRGS, drg),
            "APR MDC Code": 1 + drg // 12,
            "APR MDC Description": numbered("SIMULATED BODY SYSTEM {}", DRGS // 12, drg // 12),
            "APR Severity of Illness Code": 1 + severity,
            "APR Severity of Illness Description": labels(LEVELS, severity),
            "APR Risk of Mortality": labels(LEVELS, np.digitize(illness, [0.1, 0.9, 1.8])),
            "APR Medical Surgical Description": labels(["Medical", "Surgical"], 1 * is_surgical),
            "Payment Typology 1": pick(PAYERS, rng.random(count)),
            "Payment Typology 2": blank,
            "Payment Typology 3": blank,
            "Birth Weight": blank,
            "Emergency Department Indicator": labels(["N", "Y"], is_emergency.astype(int)),
            "Total Charges": dollars(3.4 * cost),
            "Total Costs": dollars(cost),
        }
    )
