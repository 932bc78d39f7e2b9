"""What a choice is expected to add to the cost of a stay.

The patient, their luck in days and their other choices are held as they are. Whether they have a
complication, and which items they use, is averaged over rather than drawn.
"""

from dataclasses import replace

import numpy as np

from costvar.demo.admissions import take
from costvar.demo.charges import course_bases, demand, with_bases
from costvar.demo.course import Columns, complication_risk, course_given, effects_of
from costvar.demo.habits import lagged_log_days
from costvar.demo.hospital import EFFECTS, Hospital


def running_costs(hospital: Hospital, stays: Columns) -> Columns:
    """What one more day, ward day, ICU day or complication is expected to cost in each stay."""
    costs = {basis: np.zeros(len(stays["age"])) for basis in course_bases(stays)}
    for item in hospital.items[hospital.items.basis.isin(list(costs))].itertuples():
        expected = demand(hospital, stays, item)
        costs[item.basis][expected.rows] += expected.share * expected.rate * expected.price
    return costs


def course_cost(hospital: Hospital, stays: Columns, effects: Columns, costs: Columns) -> np.ndarray:
    """The part of each stay's expected cost that depends on how it goes."""
    risk = complication_risk(stays, effects)
    total = np.zeros(len(risk))
    for complicated, chance in (True, risk), (False, 1 - risk):
        course = course_given(hospital, stays, effects, np.full(len(risk), complicated))
        total += chance * sum(costs[name] * units for name, units in course_bases(course).items())
    return total


def excess_costs(hospital: Hospital, stays: Columns) -> Columns:
    """Each choice's own cost and that of the course it brings, as stays by choices.

    `lagged_cost` is what the provider's always using the lagged pathway would add, against never.
    """
    stays, used = with_bases(hospital, stays), stays["used"]
    costs, effects = running_costs(hospital, stays), effects_of(hospital, used)
    course, own = np.zeros(used.shape), np.zeros(used.shape)
    for choice in hospital.choices[hospital.choices[EFFECTS].any(axis=1)].itertuples():
        rows = np.flatnonzero(hospital.scopes[stays["condition"], choice.Index])
        theirs, their_costs = take(stays, rows), take(costs, rows)
        for is_used, sign in (1, 1), (0, -1):
            change = is_used - used[rows, choice.Index]
            moved = {name: effects[name][rows] + change * getattr(choice, name) for name in EFFECTS}
            course[rows, choice.Index] += sign * course_cost(hospital, theirs, moved, their_costs)

    stays["course_cost"] = course
    for item in hospital.items[hospital.items.choice >= 0].itertuples():
        expected, sign = demand(hospital, stays, item), -1 if item.note == "replaced" else 1
        own[expected.rows, item.choice] += sign * item.share * expected.units * expected.price

    def at_pathway_use(use: float) -> np.ndarray:
        providers = hospital.providers.assign(lagged_log_days=lagged_log_days(np.array(use)))
        return course_cost(replace(hospital, providers=providers), stays, effects, costs)

    lagged = (at_pathway_use(1) - at_pathway_use(0)) * hospital.providers.lagged_log_days.any()
    return {"own_cost": own, "course_cost": course, "lagged_cost": lagged}
