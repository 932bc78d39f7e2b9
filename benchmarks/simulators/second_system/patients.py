"""Who is admitted, where and under whom: everything that is settled before care begins."""

from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd

Stays = SimpleNamespace  # One array per attribute, with an entry for each stay.

FAMILIES = pd.read_csv(Path(__file__).with_name("families.csv"))
FAMILIES["family"] = FAMILIES.drgs.str[:3]
FIRST_DAY = np.datetime64("2023-01-01")
FACILITY_SHARES = np.array([0.34, 0.25, 0.19, 0.14, 0.08])  # The first is the referral centre.
WITH_CATH, WITH_ICU = 3, 4  # Only this many of the largest facilities have each.
STAFF = {"medicine": 80, "cardiology": 22, "orthopedics": 20, "general surgery": 20}
STAFF |= {"neurosurgery": 9, "cardiac surgery": 7, "consultant": 18, "intensivist": 10}
PROVIDERS = sum(STAFF.values())


def expit(x: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-x))


def pick(weights: np.ndarray, luck: np.ndarray) -> np.ndarray:
    """The column that each row draws, in proportion to its weights."""
    running = weights.cumsum(axis=1)
    return (running < luck[:, None] * running[:, -1:]).sum(axis=1)


def staff(s: Stays, rng: np.random.Generator) -> None:
    """Give each stay an attending, and the consultant and intensivist who are on call."""
    role = np.repeat(list(STAFF), list(STAFF.values()))
    s.home = np.zeros(PROVIDERS, int)
    for name, count in STAFF.items():
        sites = WITH_CATH if count < 10 else len(FACILITY_SHARES)
        shares = FACILITY_SHARES[:sites] / FACILITY_SHARES[:sites].sum()
        s.home[role == name] = np.r_[:sites, rng.choice(sites, count - sites, p=shares)]
    presence = np.eye(5)[s.home] + 0.3 * np.eye(5, 9).T[rng.integers(0, 9, PROVIDERS)]
    presence *= rng.lognormal(0, 0.5, (PROVIDERS, 1))
    joins, leaves = rng.uniform(-150, 24, PROVIDERS), rng.uniform(12, 190, PROVIDERS)
    service = FAMILIES.service.to_numpy(str)[s.family]
    s.provider, s.consultant, s.intensivist = np.zeros((3, s.n), int)
    for name in STAFF:
        on_call = name in ("consultant", "intensivist")
        rows, team = np.flatnonzero(on_call | (service == name)), np.flatnonzero(role == name)
        month = s.month[rows, None]
        # Outside their years in post, providers still cover the odd shift.
        in_post = np.where((month >= joins[team]) & (month <= leaves[team]), 1, 0.002)
        drawn = pick(presence[team].T[s.facility[rows]] * in_post, rng.random(len(rows)))
        getattr(s, name if on_call else "provider")[rows] = team[drawn]


def admit(n: int, rng: np.random.Generator) -> Stays:
    """Stays dated by discharge, as an extract is, so no habit moves one into another year."""
    s = Stays(n=n, family=rng.choice(len(FAMILIES), n, p=FAMILIES.share / FAMILIES.share.sum()))
    family = FAMILIES.iloc[s.family]
    s.discharge_day = FIRST_DAY + np.sort(rng.integers(0, 1096, n))
    s.month = (s.discharge_day.astype("M8[M]") - FIRST_DAY.astype("M8[M]")).astype(int)
    reach = FACILITY_SHARES * rng.lognormal(0, 0.25, (len(FAMILIES), 5))
    reach[FAMILIES.family.isin(["321", "235", "025", "471"]), WITH_CATH:] = 0
    s.facility = pick(reach[s.family], rng.random(n))
    staff(s, rng)

    s.minutes, s.risk = family.minutes.to_numpy(), family.risk.to_numpy()
    s.elective = rng.random(n) < family.elective.to_numpy()
    s.age = np.clip(rng.normal(69 - 4 * s.elective, 14), 18, 99).round()
    # Referral sends some providers sicker patients, in ways that the record shows and does not.
    seen, unseen, hard = rng.normal(0, [[0.2], [0.17], [0.8]], (3, PROVIDERS))[:, s.provider]
    centre = np.array([0.15, 0, 0, -0.05, -0.25])[s.facility]
    s.hard = rng.random(n) < expit(-1.3 + hard + 2 * centre)
    s.chronic = rng.normal(seen + centre + (s.age - 68) / 45, 0.9)
    s.acute = rng.normal(unseen + centre - 0.3 * s.elective, 1)
    s.severity = 0.55 * s.chronic + 0.7 * s.acute + 0.3 * s.hard
    s.consulted = rng.random(n) < expit(-0.5 + 0.5 * s.severity)

    # Providers who order freely tend also to be slow, though the orders are not the cause.
    s.style = rng.normal(size=PROVIDERS)
    pace = 0.03 * s.style + rng.normal(0, 0.08, PROVIDERS)
    slowness = pace[s.provider] + rng.normal(0, 0.04, 5)[s.facility] - 0.001 * s.month
    s.later_days = 0.85 * (family.days.to_numpy() - 1) * np.exp(0.38 * s.severity + slowness)
    s.complication_risk = 0.45 * expit(-1.9 + 0.75 * s.severity + 0.4 * (s.minutes > 0))
    s.facility_ids = np.array([f"H{number + 1}" for number in range(5)])
    s.provider_ids = np.array([f"P{number:03}" for number in rng.permutation(PROVIDERS)])
    return s
