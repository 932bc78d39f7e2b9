"""The orders, diagnoses and measurements of simulated stays."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.special import expit, logit

from costvar.demo import catalog
from costvar.demo.admissions import choose, take
from costvar.demo.billing import labels, moments
from costvar.demo.course import Columns, of_condition, of_provider
from costvar.demo.hospital import Hospital

TABLES = {
    "medication": "medications",
    "procedure": "procedures",
    "order_set": "order_sets",
    "diagnosis": "diagnoses",
}
PLANTED_EVENTS = 28  # a stay has about this many at any density
LEAST_ROUTINE_EVENTS = 3  # so that no table is empty at a low density
SHARES = {"medication": 0.25, "procedure": 0.1, "order_set": 0.03, "diagnosis": 0.03}
MEASUREMENT_SHARE = 1 - sum(SHARES.values())
REFERRAL_CODE, REFERRAL_NAME = "Z75.8", "Referred for complex disease"


class Events(NamedTuple):
    """Events of one domain: the stay's row, the position among `codes`, days from admission."""

    domain: str
    codes: list[tuple[str, str]]
    rows: np.ndarray
    positions: np.ndarray | int
    days: np.ndarray
    is_principal: bool = False
    is_complication: bool = False
    quantity: np.ndarray | int = 1
    ordered_by: np.ndarray | None = None  # the stay's own provider, if not given


def draw_markers(rng: np.random.Generator, hospital: Hospital, stays: Columns) -> Columns:
    """Which markers each stay has, and when, as stays by markers."""
    markers, days = hospital.markers, stays["days"][:, None]
    role, rate = markers.role.to_numpy(), hospital.habits.marker_rates[stays["provider"]]
    kinds = markers.code[role == "complication"].to_numpy()
    kind = rng.integers(len(kinds), size=len(days))
    cause = pd.Index(kinds).get_indexer(markers.follows.where(role == "rescue", markers.code))
    has_cause = stays["is_complicated"][:, None] & (kind[:, None] == cause)
    odds = logit(rate.clip(max=0.99))
    hazard_days = rng.exponential(1 / rate)
    chance = np.select(
        [role == "long_stay", role == "severity", role == "comorbidity", cause >= 0],
        [
            hazard_days < days,
            expit(odds - 0.6 + 1.4 * stays["severity"][:, None]),
            expit(odds + 0.9 * stays["measured_severity"][:, None]),
            # Rescue orders are now and then placed with no coded complication.
            np.where(has_cause, rate, 0.001 * days * (role == "rescue")),
        ],
        rate,
    )
    chance[:, markers.follows == "icu"] *= of_provider(hospital, stays, "has_icu")[:, None]
    onset = days * stays["onset"][:, None]
    soon = rng.exponential(0.25, rate.shape)
    when = np.select([role == "long_stay", cause >= 0], [hazard_days, onset + 0.3 * soon], soon)
    return {"marked": rng.random(rate.shape) < chance, "marked_day": when}


def planted(hospital: Hospital, stays: Columns, charges: Columns) -> Iterator[Events]:
    """Markers, and one order for each charge that has one."""
    for marker in hospital.markers.itertuples():
        rows = np.flatnonzero(stays["marked"][:, marker.Index])
        codes, days = [(marker.code, marker.description)], stays["marked_day"][rows, marker.Index]
        yield Events(marker.domain, codes, rows, 0, days, False, marker.role == "complication")
    items = hospital.items
    codes = [*zip([*items.code, *items.other_code], [*items.description] * 2, strict=True)]
    for domain in ("medication", "procedure", "order_set"):
        orders = take(charges, (items.domain == domain).to_numpy()[charges["item"]])
        positions = orders["item"] + len(items) * orders["is_recoded"]
        events = Events(domain, codes, orders["stay"], positions, orders["day"])
        yield events._replace(quantity=orders["units"], ordered_by=orders["ordered_by"])


def principals(rng: np.random.Generator, hospital: Hospital, stays: Columns) -> Iterator[Events]:
    """Principal diagnoses and procedures, and the only trace of a hidden dearer kind."""
    conditions, condition = catalog.conditions(), stays["condition"]
    everyone, at_once = np.arange(len(condition)), np.zeros(len(condition))
    is_hidden = hospital.scopes[condition][:, hospital.choices.is_hidden].any(axis=1)
    codes = [(row.diagnosis, row.name) for row in conditions.itertuples()]
    codes += [(row.dear_diagnosis, f"{row.name}, complex") for row in conditions.itertuples()]
    positions = condition + len(conditions) * (stays["is_dear"] & ~is_hidden)
    yield Events("diagnosis", codes, everyone, positions, at_once, is_principal=True)
    rows = np.flatnonzero(is_hidden & stays["is_dear"] & (rng.random(len(condition)) < 0.85))
    yield Events("diagnosis", [(REFERRAL_CODE, REFERRAL_NAME)], rows, 0, at_once[rows])

    codes = [(f"OP{at:03}", name) for at, name in enumerate(conditions.name)]
    codes += [(f"{code}X", f"{name}, extended") for code, name in codes]
    rows = np.flatnonzero(of_condition(stays, "is_surgical"))
    positions = (condition + len(conditions) * stays["is_extended"])[rows]
    days = rng.uniform(0.02, np.where(of_condition(stays, "kind")[rows] == "urgent", 1, 0.1))
    yield Events("procedure", codes, rows, positions, days, is_principal=True)


def scatter(
    rng: np.random.Generator, stays: Columns, mean: float, early: float
) -> tuple[np.ndarray, np.ndarray]:
    """Rows and times of routine events: a share on arrival, the rest at a constant daily rate."""
    everyone, days = np.arange(len(stays["days"])), stays["days"]
    first = np.repeat(everyone, rng.poisson(mean * early, len(days)))
    later = np.repeat(everyone, rng.poisson(mean * (1 - early) * days / 3.6))
    on_arrival = rng.exponential(0.15, len(first)) - stays["waited_days"][first]
    times = np.concatenate([on_arrival, rng.random(len(later)) * days[later]])
    return np.concatenate([first, later]), times


def routine(rng: np.random.Generator, stays: Columns, density: float) -> Iterator[Events]:
    """Unpriced codes with a long tail; each condition has favourites of its own."""
    for domain, share in SHARES.items():
        names = catalog.unpriced(domain)
        rows, days = scatter(rng, stays, density * share, 1 if domain == "diagnosis" else 0.4)
        positions = choose(rng, (np.arange(len(names)) + 12.0) ** -1.9, len(rows))
        shift = 37 * stays["condition"][rows] * (rng.random(len(rows)) < 0.1)
        codes = list(zip(names.code, names.description, strict=True))
        yield Events(domain, codes, rows, (positions + shift) % len(names), days)


def event_table(hospital: Hospital, domain: str, groups: list[Events], stays: Columns) -> pa.Table:
    """One domain's events in the input's shape, by stay."""
    sizes = [len(group.rows) for group in groups]
    offsets = np.cumsum([0] + [len(group.codes) for group in groups])
    codes = [code for group in groups for code in group.codes]
    rows = np.concatenate([group.rows for group in groups])
    positions = np.concatenate(
        [
            np.broadcast_to(group.positions, sizes[at]) + offsets[at]
            for at, group in enumerate(groups)
        ]
    )
    columns = {
        "encounter_id": labels(stays["encounter_id"].tolist(), rows),
        "code": labels([code for code, _ in codes], positions),
        "description": labels([name for _, name in codes], positions),
    }
    if domain == "diagnosis":
        arose_here = np.repeat([group.is_complication for group in groups], sizes)
        columns["present_on_admission"] = labels(["Y", "N"], arose_here.astype(int))
    else:
        days = np.concatenate([group.days for group in groups])
        columns["ordered_at"] = times_in_stay(stays, rows, days)
        placed_by = [
            stays["provider"][group.rows] if group.ordered_by is None else group.ordered_by
            for group in groups
        ]
        columns["ordered_by"] = labels(hospital.providers.provider_id, np.concatenate(placed_by))
        columns["quantity"] = np.concatenate(
            [np.broadcast_to(group.quantity, len(group.rows)) for group in groups]
        )
    if domain in ("diagnosis", "procedure"):
        columns["is_principal"] = np.repeat([group.is_principal for group in groups], sizes)
    return pa.table(columns).take(np.argsort(rows, kind="stable"))


def times_in_stay(stays: Columns, rows: np.ndarray, days: np.ndarray) -> np.ndarray:
    """Clock times, never after discharge."""
    return moments(stays["admitted_day"][rows] + np.minimum(days, 0.995 * stays["days"][rows]))


def measurements(rng: np.random.Generator, stays: Columns, density: float) -> pa.Table:
    """Values follow measured severity and settle as the stay goes on."""
    rare = catalog.harmless("measurement").assign(unit="units", mean=50, sd=12, severity=0)
    tests = pd.concat([catalog.read("measurements"), rare], ignore_index=True)
    rows, days = scatter(rng, stays, density * MEASUREMENT_SHARE, 0.35)
    order = np.argsort(rows, kind="stable")
    rows, days = rows[order], days[order]
    positions = choose(rng, (np.arange(len(tests)) + 10.0) ** -2, len(rows))
    mean, sd, loading = (tests[name].to_numpy()[positions] for name in ("mean", "sd", "severity"))
    illness = stays["measured_severity"][rows] / 0.85 * np.exp(-days.clip(0) / 8)
    score = loading * illness + np.sqrt(1 - loading**2) * rng.normal(size=len(rows))
    return pa.table(
        {
            "encounter_id": labels(stays["encounter_id"].tolist(), rows),
            "code": labels(tests.code, positions),
            "description": labels(tests.description, positions),
            "measured_at": times_in_stay(stays, rows, days),
            "value": (mean + sd * score.clip(-3, 3)).clip(0).round(2),
            "unit": labels(tests.unit, positions),
        }
    )


def event_tables(
    rng: np.random.Generator, hospital: Hospital, stays: Columns, charges: Columns, density: float
) -> Iterator[tuple[str, pa.Table]]:
    """The five event tables, with about `density` rows a stay between them."""
    density = max(density - PLANTED_EVENTS, LEAST_ROUTINE_EVENTS)
    groups = [
        *planted(hospital, stays, charges),
        *principals(rng, hospital, stays),
        *routine(rng, stays, density),
    ]
    for domain, name in TABLES.items():
        theirs = [each for each in groups if each.domain == domain]
        yield name, event_table(hospital, domain, theirs, stays)
    yield "measurements", measurements(rng, stays, density)
