"""The parts of a simulated hospital that outlast a stay: facilities, providers, what they order."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from costvar.demo import catalog
from costvar.demo.habits import Habits, draw_habits, lagged_log_days
from costvar.demo.items import list_items

START = np.datetime64("2023-01-01T00:00:00")
DAYS = 1096  # three calendar years
LAGGED_ONSET_DAY = 547  # 2024-07-01
INITIATIVE_DAY = 731  # 2025-01-01
KEPT_USE = {"ECHO": 0.3}  # of each item that an initiative then cuts
EFFECTS = ["days", "complication", "readmission", "icu"]
INTENSIVISTS, CONSULTANTS = "Critical care", "Infectious disease"


@dataclass(frozen=True)
class Hospital:
    """A choice is made once a stay and may change its course. An item only has a price."""

    providers: pd.DataFrame
    choices: pd.DataFrame
    scopes: np.ndarray  # conditions by choices
    markers: pd.DataFrame
    items: pd.DataFrame
    habits: Habits


def draw_hospital(
    rng: np.random.Generator,
    stays: int,
    drivers: bool = True,
    subspecialists: bool = True,
    pace: bool = True,
    habits: bool = True,
    initiatives: bool = False,
) -> Hospital:
    """The switches change no random draw, so two hospitals of one seed differ by them alone."""
    providers, choices = draw_providers(rng, stays), draw_choices(rng, drivers)
    markers, items = catalog.read("markers"), list_items(choices)
    items["kept_use"] = items.code.map(KEPT_USE if initiatives else {}).fillna(1)
    drawn = draw_habits(rng, providers, choices, markers, items, everyday=habits, large=drivers)
    pathway_use = drawn.marker_rates[:, markers.role == "lagged"][:, 0]
    providers["lagged_log_days"] = lagged_log_days(pathway_use * drivers)
    providers["pace"] *= pace
    providers["is_subspecialist"] &= subspecialists
    takes_the_sickest = providers.service.isin(["Hospital medicine", "Pulmonology"])
    providers["unrecorded_severity"] = 0.5 * (takes_the_sickest & providers.is_subspecialist)
    scopes = np.column_stack([catalog.scope(text) for text in choices.scope])
    return Hospital(providers, choices, scopes, markers, items, drawn)


def draw_providers(rng: np.random.Generator, stays: int) -> pd.DataFrame:
    """A service has at least two providers at a facility. The smallest has no ICU or cath lab."""
    facilities = max(3, round(stays / 40_000))
    wages = np.linspace(1.15, 0.9, facilities)
    sizes = np.linspace(2, 1, facilities) / (1.5 * facilities)
    volume = catalog.conditions().groupby("service").weight.sum()
    shares = {**(volume / volume.sum()), INTENSIVISTS: 0.03, CONSULTANTS: 0.06}
    headcount = 150 * (stays / 33_000) ** 0.6
    providers = pd.DataFrame(
        [
            (service, f"Facility {place + 1}", wages[place], sizes[place], seat % 4 == 1)
            for service, share in shares.items()
            for place in range(facilities - (service in (INTENSIVISTS, "Cardiothoracic surgery")))
            for seat in range(max(2, round(headcount * share * sizes[place])))
        ],
        columns=["service", "facility_id", "wage", "workload", "is_subspecialist"],
    )
    effort = pd.Series(rng.lognormal(0, 0.35, len(providers)))
    team = effort.groupby([providers.service, providers.facility_id]).transform("sum")
    providers["workload"] *= effort / team
    providers["provider_id"] = [f"PR{number + 1:04}" for number in providers.index]
    admits = providers.service.isin(volume.index)
    providers["pace"] = rng.normal(0, 0.1, len(providers)) * admits
    providers["is_subspecialist"] &= admits
    is_equipped = providers.facility_id != f"Facility {facilities}"
    return providers.assign(has_icu=is_equipped, has_cath_lab=is_equipped)


def draw_choices(rng: np.random.Generator, drivers: bool) -> pd.DataFrame:
    """The large drivers, their decoys and the everyday pathways.

    Without drivers the same orders are placed, as habits that change nothing.
    """
    large = catalog.read("drivers").rename(columns={"condition": "scope"})
    count, sized = len(large), ["cost", *EFFECTS]
    large = large.assign(
        lever=np.where(large.link == "replaces", "product", "use"),
        owner="provider",
        needs="",
        icu=0.0,
        share=rng.uniform(0.25, 0.5, count),
        spread=rng.uniform(1.0, 1.8, count) * (large.role == "driver"),
        is_large=True,
    )
    large[sized] = large[sized].mul(rng.uniform(0.85, 1.25, count), axis=0)
    everyday = catalog.read("pathways").assign(partner="", is_large=False)
    choices = pd.concat([large, everyday], ignore_index=True)
    choices["partner_code"] = choices.partner.str.upper().str.replace(r"\W+", "_", regex=True)
    # Every other subspecialty's dearer patients are not told apart by their principal diagnosis.
    is_marker = choices.role == "subspecialist"
    choices["is_hidden"] = is_marker & (is_marker.cumsum() % 2 == 0)
    if not drivers:
        is_driver = choices.role == "driver"
        choices.loc[is_driver, sized] = 0.0
        choices.loc[is_driver, "role"] = "habit"
    return choices
