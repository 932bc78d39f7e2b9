"""The yardstick: what the latest year would have saved had costlier owners matched their peers."""

import numpy as np
import pandas as pd

from costvar.opportunities.habits import Habit
from costvar.opportunities.shrinkage import Array, Flags, ratio
from costvar.opportunities.stays import Stays, sums


def _movable(habit: Habit, due: Array, saves: Flags, errors: float = 0) -> tuple[Array, float]:
    """For each row, the part of `due` that is beyond the peers'; and the variance of their sum."""
    owner, ratios = habit.ratios(errors)
    movable, variance, named = np.zeros(len(due)), 0.0, owner >= 0
    for is_above in (True, False):
        side, (mean, spread) = named & (saves != is_above), ratios.beyond_one(is_above)
        movable[side] = due[side] * mean[owner[side]]
        variance += float(spread @ np.bincount(owner[side], due[side], len(spread)) ** 2)
    # Those who are not named are taken to differ as much as their facility's named ones do.
    usual = ratio(sums(habit.rows.facility, movable), sums(habit.rows.facility, due * named))
    scale = float(ratio(due.sum(), due @ named))
    return np.where(named, movable, due * usual), variance * scale**2


def at_stake(stays: Stays, habit: Habit, unit_costs: Array) -> tuple[pd.DataFrame, float]:
    """A row for each of the latest year's occasions, and the variance of their money.

    `unit_costs` has each family's net cost of one more; where it is negative, low use is costly.
    """
    rows, (owner, ratios) = habit.rows, habit.ratios()
    family, weight = stays.family[rows.stay], stays.weight[rows.stay]
    costs, expected = unit_costs[family], weight * rows.expected
    (money, variance), wider, narrower = (
        _movable(habit, expected * np.abs(costs), costs < 0, errors) for errors in (0, 1, -1)
    )
    table = pd.DataFrame({"family": family, "stays": weight, "expected": expected, "money": money})
    table["person"] = rows.person if habit.is_personal else -1
    table["exposed_stays"] = weight * (rows.observed > 0)
    table["shrunk"] = expected * np.append(ratios.mean, 1)[owner]
    table["shrunk_error"] = expected * np.append(ratios.error, 0)[owner]
    table["movable_stays"] = ratio(money, np.abs(costs))
    for name in ("facility_id", "service_line"):
        table[name] = stays.table[name].array[rows.stay]
    return table[weight > 0], variance + ((wider[0].sum() - narrower[0].sum()) / 2) ** 2
