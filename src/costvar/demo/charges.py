"""Which items a stay uses, how many units and at what price: first expected, then drawn."""

from typing import Any, NamedTuple

import numpy as np

from costvar.demo import catalog
from costvar.demo.admissions import join, take
from costvar.demo.course import Columns, of_condition, of_provider
from costvar.demo.hospital import INITIATIVE_DAY, Hospital

YEARLY_PRICE_DRIFT = 0.03
GENERIC_DAY, GENERIC_PRICE = 790, 0.25  # 2025-03-01
NEW_CODE_DAY = 821  # 2025-04-01
LOCAL_CODE_FACILITY = "Facility 2"


class Demand(NamedTuple):
    """One item, in the stays that could have it. It is expected to cost share * units * price."""

    rows: np.ndarray
    owner: np.ndarray  # the provider whose habit applies
    share: np.ndarray
    units: np.ndarray
    rate: np.ndarray  # the units that one more of the item's basis would add
    price: np.ndarray


def course_bases(course: Columns) -> Columns:
    """The bases of items.txt that depend on how a stay goes."""
    return {
        "day": course["days"],
        "ward": course["days"] - course["icu_days"],
        "icu": course["icu_days"],
        "complication": course["is_complicated"].astype(float),
    }


def beds(stays: Columns) -> Columns:
    """Nights billed. Admissions come at any hour, so on average these equal the days."""
    clock = stays["admitted_day"] % 1
    icu = (clock + stays["icu_days"]).astype(int)
    ward = (clock + stays["days"]).astype(int) - icu
    before_icu = (ward * stays["onset"] * stays["is_complicated"]).round().astype(int)
    return {"ward": ward, "icu": icu, "before_icu": before_icu}


def with_bases(hospital: Hospital, stays: Columns) -> Columns:
    """The stays, with what `demand` needs to know of each."""
    operation = np.exp(0.2 * stays["is_dear"] + 0.3 * stays["is_extended"])
    return stays | {
        **course_bases(stays),
        "stay": np.ones(len(operation)),
        "operation": operation,
        "minute": 1.5 * np.sqrt(of_condition(stays, "theatre")) * operation,
        "dear": 1.0 * stays["is_dear"],
        "plain": 1.0 - stays["is_dear"],
        "price_level": (1 + YEARLY_PRICE_DRIFT) ** (stays["admitted_day"] / 365.25),
        "wage": of_provider(hospital, stays, "wage"),
        "has_cath_lab": of_provider(hospital, stays, "has_cath_lab"),
    }


def demand(hospital: Hospital, stays: Columns, item: Any) -> Demand:
    """What is expected of a row of `hospital.items`, in stays that have been `with_bases`."""
    could = catalog.scope(item.scope)[stays["condition"]]
    if item.note == "cath":
        could &= stays["has_cath_lab"]
    if item.note == "consult":
        could &= stays["consultant"] >= 0
    rows, habits = np.flatnonzero(could), hospital.habits
    owner = stays["consultant" if item.note == "consult" else "provider"][rows]

    price = item.price * stays["price_level"][rows] * habits.prices[:, item.Index][owner]
    if item.is_local:
        price *= stays["wage"][rows]
    if item.note == "generic":
        price *= np.where(stays["admitted_day"][rows] >= GENERIC_DAY, GENERIC_PRICE, 1)

    share, count = habits.shares[:, item.Index][owner], habits.counts[:, item.Index][owner]
    share *= np.where(stays["admitted_day"][rows] >= INITIATIVE_DAY, item.kept_use, 1)
    if item.choice >= 0:
        share *= stays["used"][rows, item.choice] != (item.note == "replaced")
    rate = count * item.rate * np.exp(item.sicker * stays["severity"][rows])
    units = count * item.first + rate * stays[item.basis][rows]
    if item.note == "pays":
        units = -stays["course_cost"][rows, item.choice] / price
    return Demand(rows, owner, share, units, rate, price)


def draw_charges(rng: np.random.Generator, hospital: Hospital, stays: Columns) -> Columns:
    """One entry for each stay and item that it used, by stay.

    The draws do not depend on any habit, so one seed gives the same luck under other habits.
    """
    stays = with_bases(hospital, stays) | beds(stays)
    tickets: dict[str, np.ndarray] = {}
    parts = []
    for item in hospital.items.itertuples():
        expected = demand(hospital, stays, item)
        ticket, rounding = rng.random((2, len(expected.rows)))
        noise = rng.standard_normal(len(ticket))
        if item.group and item.choice < 0 and item.share < 1:
            # One ticket serves the whole group, and falls in at most one member's share.
            ticket = tickets.setdefault(item.group, ticket)
            tickets[item.group] = ticket - expected.share
        has = np.flatnonzero((ticket >= 0) & (ticket < expected.share))
        mean = expected.units[has]
        sure = np.minimum(item.first, mean)
        scatter = np.exp(item.scatter * noise[has] - item.scatter**2 / 2)
        units = (sure + (mean - sure) * scatter + rounding[has]).astype(int)
        has, units = has[units > 0], units[units > 0]
        parts.append(
            {
                "stay": expected.rows[has],
                "item": np.full(len(has), item.Index),
                "units": units,
                "price": expected.price[has],
                "ordered_by": expected.owner[has],
            }
        )
    charges = join(parts)
    charges = take(charges, np.argsort(charges["stay"], kind="stable"))
    return charges | {
        "day": order_days(rng, hospital, stays, charges),
        "is_recoded": is_recoded(hospital, stays, charges),
    }


def order_days(
    rng: np.random.Generator, hospital: Hospital, stays: Columns, charges: Columns
) -> np.ndarray:
    """Days from admission to each charge's order and first unit."""
    items, stay, item = hospital.items, charges["stay"], charges["item"]
    days, choice, luck = stays["days"][stay], items.choice.to_numpy()[item], rng.random(len(stay))

    def follows(*bases: str) -> np.ndarray:
        return items.basis.isin(bases).to_numpy()[item]

    cases = [
        (choice >= 0, stays["order_hour"][stay, choice] / 24),
        (follows("day"), days * (1 - luck ** (1 / charges["units"]))),  # the first of so many
        (follows("complication"), days * stays["onset"][stay] + 0.3 * luck),
        (follows("icu"), stays["before_icu"][stay]),
        (follows("stay") & (items.domain != "supply").to_numpy()[item], -0.4 * np.log1p(-luck)),
    ]
    return np.minimum(np.select([case for case, _ in cases], [at for _, at in cases]), 0.995 * days)


def is_recoded(hospital: Hospital, stays: Columns, charges: Columns) -> np.ndarray:
    """Whether each charge goes by its item's other codes."""
    applies = {
        "local_code": of_provider(hospital, stays, "facility_id") == LOCAL_CODE_FACILITY,
        "new_code": stays["admitted_day"] >= NEW_CODE_DAY,
    }
    recoded = [
        (hospital.items.note == note).to_numpy()[charges["item"]] & where[charges["stay"]]
        for note, where in applies.items()
    ]
    return np.any(recoded, axis=0)
