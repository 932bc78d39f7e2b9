"""What facilities pay for bought items in the latest year, against all buyers in the same month."""

import numpy as np
import pandas as pd

from costvar.opportunities import constants
from costvar.opportunities.expected import raked
from costvar.opportunities.habits import Habit, Rows
from costvar.opportunities.items import Items
from costvar.opportunities.stays import numbered


def price_habits(items: Items) -> dict[int, Habit]:
    stays, item, stay = items.stays, items.columns, items.rows
    is_bought = items.table["is_bought"].to_numpy(bool)[item] & (items.cost > 0)
    kept = is_bought & (stays.weight[stay] > 0) & ~items.is_operation[stays.family[stay], item]
    item, stay, cost, units = item[kept], stay[kept], items.cost[kept], items.units[kept]
    place, month = stays.facility[stay], stays.month[stay]
    lines = pd.DataFrame({"item": item, "stay": stay, "place": place, "cost": cost})
    lines["due"] = raked(units, cost, numbered(item, month))
    # Where one facility's lines differ much in cost, they hold amounts that the input omits.
    lines["stray"] = np.abs(cost - raked(units, cost, numbered(item, month, place)))
    lines["category"] = numbered(items.table["cost_category"])[item]
    totals = lines.groupby("item")[["stray", "cost"]].transform("sum")
    lines = lines[totals["stray"] < constants.PRICING * totals["cost"]]
    # Accounting marks up a whole category, and a contract only some of its items.
    levels = lines.groupby(["category", "place", "item"])[["cost", "due"]].sum().eval("cost / due")
    by_category = levels.groupby(["category", "place"])
    markup = by_category.median().where(by_category.size() >= constants.FEW / 2, 1)
    lines["due"] *= lines.join(markup.rename("markup"), on=["category", "place"])["markup"]
    habits = {}
    for at, own in lines.groupby("item"):
        stay, place, cost, due = (own[name].to_numpy() for name in ("stay", "place", "cost", "due"))
        if len(own) >= constants.FEW and place.min() < place.max():
            due, none = due * cost.sum() / due.sum(), np.zeros(len(own), np.intp)
            habits[at] = Habit(stays, Rows(stay, none - 1, place, none, cost, due, 0 * due))
    return habits
