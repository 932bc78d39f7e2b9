"""A practice's rows: one for each DRG family, and one for each owner there, with their money."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from costvar.opportunities.contrasts import Costs
from costvar.opportunities.habits import Habit
from costvar.opportunities.items import Items
from costvar.opportunities.money import at_stake
from costvar.opportunities.search import Search
from costvar.opportunities.shrinkage import ratio

SAVING, VETOED = "varies_and_costs", "cheaper_but_worse"
MEASURED = ["stays", "exposed_stays", "expected", "shrunk", "shrunk_error", "movable_stays"]
OWNER_NUMBERS = [*MEASURED, "money", "variable_money"]
LEVER = ["family", "lever"]
Tables = Iterator[pd.DataFrame]


def practice_rows(search: Search, judged: pd.DataFrame) -> Tables:
    """All the levers of one item, or of one group, are one practice, named for the largest."""
    model, stays = search.model, search.model.stays
    for _, found in judged[judged["reason"].isin([SAVING, VETOED])].groupby("item"):
        levers, occasions, variance = [], [], 0.0
        for at, rows in found.groupby("choice"):
            choice, unit_costs = search.choices[at], np.zeros(len(stays.families))
            unit_costs[rows["family"]] = rows["excess"] * (rows["reason"] == SAVING)
            person = "ordering provider" if model.is_delegated(choice) else "provider"
            for habit in filter(search.is_found, search.habits.get(at, [])):
                latest, spread = at_stake(stays, habit, unit_costs)
                own = rows[rows["family"].isin(stays.family[habit.rows.stay])]
                levers.append(own.assign(attributed_to=person if habit.is_personal else "facility"))
                occasions.append(
                    latest[latest["family"].isin(own["family"])].assign(lever=choice.lever)
                )
                variance += spread
        if sum(map(len, levers)):
            yield from _rows(
                model.items, choice.members, pd.concat(levers), pd.concat(occasions), variance
            )


def price_rows(search: Search, prices: dict[int, Habit], costs: Costs) -> Tables:
    items, stays = search.model.items, search.model.stays
    for item in (item for item, habit in prices.items() if search.is_found(habit)):
        latest, variance = at_stake(stays, prices[item], np.ones(len(stays.families)))
        # The stays that could change are those at the dearer facilities.
        is_dearer = latest["shrunk"] > latest["expected"]
        latest = latest.assign(lever="price", movable_stays=latest["stays"] * is_dearer)
        rows = (
            latest[LEVER].drop_duplicates().assign(reason="price_differs", attributed_to="facility")
        )
        rows[["excess", "own_cost"]] = latest["money"].sum() / max(latest["movable_stays"].sum(), 1)
        rows[["excess_error", "pricing_error"]], rows["q_value"] = 0.0, search.q[prices[item]]
        rows[["variation_p", "p_value"]] = prices[item].p
        places = costs.place(items.table["cost_category"])
        rows["parts"] = list(
            items.parts(
                np.full(len(rows), item), rows["excess"].to_numpy(), places, len(costs.names)
            )
        )
        yield from _rows(items, (item,), rows, latest, variance)


def _rows(
    items: Items,
    members: tuple[int, ...],
    levers: pd.DataFrame,
    latest: pd.DataFrame,
    variance: float,
) -> Tables:
    """`levers` has a row for each family and lever, and `latest` one for each occasion."""
    sums = latest.groupby(LEVER)[["money", "movable_stays"]].sum()
    levers = levers.join(sums, on=LEVER).fillna({"money": 0, "movable_stays": 0})
    money, units = levers["money"], levers["money"] / levers["excess"].abs()
    variable = units * levers["parts"].str[-1] * np.sign(levers["excess"])
    levers["variable_money"] = variable.clip(0, money)
    levers["shared_error"] = shared = units * levers["pricing_error"]
    # One estimate of the cost serves all families, so their errors add up.
    variance += max((units * levers["excess_error"]).sum() ** 2 - shared.sum() ** 2, 0)
    levers["money_error"] = money * ratio(np.sqrt(variance), money.sum())
    levers["weight"] = money.groupby(levers["lever"]).transform("sum").round(2) * (money > 0)
    rows = levers.sort_values(["weight", "lever"], ascending=False).drop_duplicates("family")
    rows, added = (
        rows.set_index("family"),
        ["money", "variable_money", "money_error", "shared_error"],
    )
    rows[added] = levers.groupby("family")[added].sum()

    # The dearest member that the family uses carries its row, and the others point to that one.
    used = items.family_counts[rows.index][:, members]
    dearest = (used > 0).argmax(axis=1)
    rest = used * items.is_cheaper(np.array(members), np.take(members, dearest)[:, None])
    rows["item"], rows["practice_item_id"] = np.take(members, dearest), items.ids[members[0]]
    instead = pd.Series(items.ids[np.take(members, rest.argmax(axis=1))], rows.index)
    rows["instead_item_id"] = instead.where((rows["lever"] == "product") & rest.any(axis=1))
    yield rows.reset_index()
    partners = rows[["lever", "practice_item_id"]].assign(lead_item_id=items.ids[rows["item"]])
    for other in members:
        yield partners.assign(item=other, reason="travels_with_another").reset_index()

    main = rows.reindex(latest["family"]).set_axis(latest.index)
    latest[MEASURED] = latest[MEASURED].mul(
        latest["lever"].to_numpy() == main["lever"].to_numpy(), axis=0
    )
    latest["variable_money"] = latest["money"] * ratio(
        main["variable_money"].to_numpy(), main["money"].to_numpy()
    )
    keys = ["family", "facility_id", "service_line", "person"]
    owners = latest.groupby(keys, as_index=False, dropna=False)[OWNER_NUMBERS].sum()
    owners["owner_id"] = pd.Series(items.stays.people).reindex(owners["person"]).to_numpy()
    yield owners.join(rows[["item", "lever"]], on="family").assign(is_owner=True)
