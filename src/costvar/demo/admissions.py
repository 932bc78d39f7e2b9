"""Who is admitted, to whom, and what their provider chooses. Some patients come back."""

import numpy as np
from scipy.special import expit

from costvar.demo import catalog
from costvar.demo.course import Columns, effects_of, of_condition, of_provider, run_course
from costvar.demo.hospital import CONSULTANTS, DAYS, INTENSIVISTS, Hospital

LONG_ICU_DAYS = 2.5


def draw_stays(rng: np.random.Generator, hospital: Hospital, count: int) -> Columns:
    """Exactly this many stays, all discharged inside the three years, in order of admission."""
    batches: list[Columns] = []
    returning = new_patients(rng, 0, 0)
    patients = 0
    while count:
        returning = take(returning, np.arange(min(count, len(returning["age"]))))
        # Room is left for the stays that these patients will come back for.
        arrivals = int(np.ceil(0.7 * (count - len(returning["age"]))))
        batch = treat(rng, hospital, join([returning, new_patients(rng, arrivals, patients)]))
        discharged = batch["admitted_day"] + batch["days"]
        batches.append(take(batch, (discharged >= 0) & (discharged < DAYS - 0.001)))
        returning = next_admissions(rng, batches[-1])
        patients += arrivals
        count -= len(batches[-1]["age"])
    stays = join(batches)
    return take(stays, np.argsort(stays["admitted_day"]))


def take(stays: Columns, rows: np.ndarray) -> Columns:
    """Some of the stays."""
    return {name: values[rows] for name, values in stays.items()}


def join(parts: list[Columns]) -> Columns:
    """All of the stays."""
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def choose(rng: np.random.Generator, weights: np.ndarray, count: int) -> np.ndarray:
    """Positions, drawn in proportion to their weights."""
    return rng.choice(len(weights), count, p=weights / weights.sum())


def new_patients(rng: np.random.Generator, count: int, first: int) -> Columns:
    """First admissions, numbered from `first`."""
    stays = {"condition": choose(rng, catalog.conditions().weight.to_numpy(), count)}
    is_birth, name = of_condition(stays, "kind") == "birth", of_condition(stays, "name")
    age = of_condition(stays, "age") + rng.normal(size=count) * np.where(is_birth, 5, 12)
    is_female = is_birth | (name == "Mastectomy") | (rng.random(count) < 0.5)
    return stays | {
        "patient": first + np.arange(count),
        "age": age.clip(18, 99),
        "is_female": is_female & (name != "Prostatectomy"),
        "background": rng.random((count, 3)),
        "admitted_day": rng.uniform(-30, DAYS, count),
    }


def next_admissions(rng: np.random.Generator, stays: Columns) -> Columns:
    """Emergency readmissions within 30 days, and unrelated stays well after that."""
    count = len(stays["age"])
    conditions = catalog.conditions()
    is_medical = (conditions.kind == "medical").to_numpy()
    is_later = (rng.random(count) < 0.12) & (stays["disposition"] > 1) & (stays["age"] > 45)
    gap = np.where(stays["is_readmitted"], rng.uniform(1, 28, count), rng.uniform(45, 400, count))
    relapses = is_medical[stays["condition"]] & (rng.random(count) < 0.4)
    other = choose(rng, conditions.weight.to_numpy() * is_medical, count)
    following = {name: stays[name] for name in ("patient", "is_female", "background")} | {
        "condition": np.where(relapses, stays["condition"], other),
        "age": stays["age"] + gap / 365.25,
        "admitted_day": stays["admitted_day"] + stays["days"] + gap,
    }
    return take(following, stays["is_readmitted"] | is_later)


def assign_providers(rng: np.random.Generator, hospital: Hospital, stays: Columns) -> np.ndarray:
    """A provider of the condition's service, by workload, at a facility that can treat it."""
    providers, services = hospital.providers, of_condition(stays, "service")
    needs_lab = (services == "Cardiology") & of_condition(stays, "is_surgical")
    provider = np.zeros(len(services), int)
    workload, has_lab = providers.workload.to_numpy(), providers.has_cath_lab.to_numpy()
    for service, team in providers.groupby("service").indices.items():
        theirs = services == service
        for rows, able in (theirs & ~needs_lab, team), (theirs & needs_lab, team[has_lab[team]]):
            provider[rows] = able[choose(rng, workload[able], rows.sum())]
    return provider


def colleagues(
    rng: np.random.Generator, hospital: Hospital, stays: Columns, service: str
) -> np.ndarray:
    """For each stay, someone of this service at its facility; -1 where there is nobody."""
    providers = hospital.providers
    members = providers[providers.service == service].reset_index()
    teams = members.groupby("facility_id")["index"].agg(["min", "max"])
    bounds = teams.reindex(providers.facility_id, fill_value=-1).to_numpy()
    first, last = bounds[stays["provider"]].T
    return rng.integers(first, last + 1)


def assign_teams(rng: np.random.Generator, hospital: Hospital, stays: Columns) -> Columns:
    """The consultant, if any, and the attending of record, who may not be the one who chose."""
    luck = rng.random((3, len(stays["age"])))
    is_shared = (of_condition(stays, "kind") == "urgent") & (luck[0] < 0.25)
    hospitalist = colleagues(rng, hospital, stays, "Hospital medicine")
    attending = np.where(is_shared, hospitalist, stays["provider"])
    is_handed_over = (stays["icu_days"] > LONG_ICU_DAYS) & (luck[1] < 0.8)
    attending = np.where(is_handed_over, colleagues(rng, hospital, stays, INTENSIVISTS), attending)
    is_consulted = luck[2] < expit(0.6 * stays["severity"] - 1.2)
    consultant = np.where(is_consulted, colleagues(rng, hospital, stays, CONSULTANTS), -1)
    return {"attending": attending, "consultant": consultant}


def treat(rng: np.random.Generator, hospital: Hospital, stays: Columns) -> Columns:
    """Add each stay's provider, state, luck, choices and course."""
    count, choices = len(stays["age"]), hospital.choices
    shape = (count, len(choices))
    stays = stays | {"provider": assign_providers(rng, hospital, stays)}
    is_marker = (choices.role == "subspecialist").to_numpy()
    has_subspecialty = hospital.scopes[stays["condition"]][:, is_marker].any(axis=1)
    is_referred = of_provider(hospital, stays, "is_subspecialist") & has_subspecialty
    has_kinds = of_condition(stays, "dear_diagnosis") != ""
    measured = 0.8 * rng.normal(size=count) + (stays["age"] - of_condition(stays, "age")) / 40
    severity = measured + rng.normal(of_provider(hospital, stays, "unrecorded_severity"), 0.5)
    is_extended = rng.random(count) < expit(severity - 2)
    stays = stays | {
        "measured_severity": measured,
        "severity": severity,
        "is_dear": has_kinds & (rng.random(count) < np.where(is_referred, 0.65, 0.15)),
        "is_extended": is_extended & of_condition(stays, "is_surgical"),
        "luck": rng.random((count, 9)),
        "noise": rng.normal(size=(count, 3)),
        "choice_luck": rng.random(shape),
        "order_hour": choices.hour.to_numpy() * rng.uniform(0.6, 1.3, shape),
    }
    return stays | decide(hospital, stays)


def decide(hospital: Hospital, stays: Columns) -> Columns:
    """The choices made, as stays by choices, and the course that follows. Nothing is drawn."""
    choices = hospital.choices
    untreated = run_course(hospital, stays, effects_of(hospital, 0 * stays["choice_luck"]))
    # A late order reaches only those who would still have been in hospital without it.
    eligible = hospital.scopes[stays["condition"]]
    eligible &= stays["order_hour"] < 24 * untreated["days"][:, None]
    eligible[:, choices.needs == "icu"] &= of_provider(hospital, stays, "has_icu")[:, None]
    eligible[:, choices.needs == "critical"] &= untreated["icu_days"][:, None] > 0.5

    # Severity settles a share of the choices, one way or the other, and habit settles the rest.
    settled = np.tanh(choices.sicker.to_numpy() * stays["measured_severity"][:, None] / 2)
    discretion = eligible * (1 - np.abs(settled))
    chance = settled.clip(0) + discretion * hospital.habits.choice_rates[stays["provider"]]
    chance[:, choices.role == "subspecialist"] = np.where(stays["is_dear"], 0.85, 0.04)[:, None]
    chance *= eligible
    used = stays["choice_luck"] < chance
    course = run_course(hospital, stays, effects_of(hospital, used))
    return {"discretion": discretion, "chance": chance, "used": used} | course
