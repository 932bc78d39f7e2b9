"""The true money of every practice, by one yardstick.

A stay's expected cost is a straight line in its owner's habit, and the slope is its stake. So an
owner's money is the sum, over their stays of the latest year, of (habit - peers' habit) * stake.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from costvar.demo import catalog
from costvar.demo.admissions import take
from costvar.demo.charges import demand, with_bases
from costvar.demo.course import Columns
from costvar.demo.hospital import Hospital
from costvar.demo.items import targeted

# Peers share a service. By condition, the owner would be most of the average in a rare one.
PEERS = ["kind", "number", "service"]
CHOICE, ITEM, LAGGED = range(3)  # the kinds of habit; `number` is a row of the kind's table


def stakes(hospital: Hospital, stays: Columns) -> Iterator[dict[str, np.ndarray | int]]:
    """For each habit, its eligible stays with their owner, weight among peers and stake."""
    habits, provider = hospital.habits, stays["provider"]
    service, _ = pd.factorize(hospital.providers.service)
    rows, choice = cells = np.nonzero(stays["discretion"])
    yield {
        "kind": CHOICE,
        "number": choice,
        "service": service[provider[rows]],
        "provider": provider[rows],
        "habit": habits.choice_rates[provider[rows], choice],
        "weight": 1,
        "stake": (stays["discretion"] * (stays["own_cost"] + stays["course_cost"]))[cells],
    }
    pathway = int(np.argmax(hospital.markers.role == "lagged"))
    yield {
        "kind": LAGGED,
        "number": pathway,
        "service": service[provider],
        "provider": provider,
        "habit": habits.marker_rates[provider, pathway],
        "weight": 1,
        "stake": stays["lagged_cost"],
    }
    items = list(hospital.items.itertuples())
    for practice in catalog.read("habits").query("spread > 0").itertuples():
        for number in targeted(hospital.items, practice.targets):
            expected, is_price = demand(hospital, stays, items[number]), practice.lever == "price"
            habit = habits.of_lever(practice.lever)[expected.owner, number]
            volume = expected.share * expected.units
            yield {
                "kind": ITEM,
                "number": number,
                # A price is compared by volume, whoever the patient.
                "service": -1 if is_price else service[expected.owner],
                "provider": expected.owner,
                "habit": habit,
                "weight": volume if is_price else 1,
                "stake": volume * expected.price / habit,
            }


def tally(hospital: Hospital, stays: Columns) -> pd.DataFrame:
    """Sums over the latest year's stays, which can be added across blocks."""
    latest = with_bases(hospital, take(stays, stays["is_latest"]))
    table = pd.concat(map(pd.DataFrame, stakes(hospital, latest)))
    habit = table.pop("habit")
    table = table.assign(habit_weight=habit * table.weight, habit_stake=habit * table.stake)
    return table.groupby([*PEERS, "provider"]).sum()


def above_peers(sums: pd.DataFrame) -> pd.DataFrame:
    """What each provider's habit costs beyond the peers' average one; below zero if it saves."""
    peers = sums.groupby(PEERS).transform("sum")
    money = sums.habit_stake - sums.stake * peers.habit_weight / peers.weight
    return money.groupby(["kind", "number", "provider"]).sum().reset_index(name="money")


def by_owner(hospital: Hospital, money: pd.DataFrame, owner: str) -> dict[str, float]:
    """One practice's rows of `above_peers`, netted for each owner; only those above zero."""
    names = hospital.providers[f"{owner}_id"].to_numpy()[money.provider]
    net = money.money.groupby(names).sum().round(2)
    return net[net > 0].to_dict()
