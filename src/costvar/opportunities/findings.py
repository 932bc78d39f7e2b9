"""A hospital's findings: a row for each DRG family and item, and for each owner of a practice."""

import json
from collections.abc import Iterator

import numpy as np
import pandas as pd
import pyarrow as pa

from costvar.opportunities import constants
from costvar.opportunities.contrasts import MARGINS, Costs, Family
from costvar.opportunities.descriptions import describe
from costvar.opportunities.effects import Effects
from costvar.opportunities.habits import Model
from costvar.opportunities.items import Items
from costvar.opportunities.judgement import judge
from costvar.opportunities.links import link
from costvar.opportunities.practices import OWNER_NUMBERS, practice_rows, price_rows
from costvar.opportunities.prices import price_habits
from costvar.opportunities.search import Search
from costvar.opportunities.stays import Stays

_NUMBERS = (
    "excess excess_error own_cost variable_excess through_days through_complications usual_cost "
    "p_value q_value variation_p median_order_hours severity_gap complication_gap case_mix_share "
    "money_error shared_error"
)
_INTERVALS = [name + end for name in MARGINS for end in ("", "_low", "_high")]
_TEXT = "drg_family lever reason excess_by_category attributed_to facility_id service_line owner_id"
_FLAGS = ["is_owner", "cheaper_is_worse", "is_daily"]
SCHEMA = pa.schema(
    [(name, pa.string()) for name in _TEXT.split()]
    + [(f"{name}item_id", pa.int32()) for name in ("", "practice_", "lead_", "instead_")]
    + [(name, pa.float64()) for name in (*_NUMBERS.split(), *_INTERVALS, *OWNER_NUMBERS)]
    + [(name, pa.bool_()) for name in _FLAGS]
)


def find(stays: pd.DataFrame, categories: pd.DataFrame, **tables: pd.DataFrame) -> pd.DataFrame:
    """Rows in `SCHEMA`. `tables` are the arguments of `Items`."""
    hospital = Stays(stays, tables["had"]["ordered_by"])
    costs, items = Costs(hospital, categories), Items(hospital, **tables)
    families = [Family(hospital, costs, rows) for rows in hospital.family_rows]
    found = [describe(items, families, items.tested), *_choices(items, costs, families)]
    table = pd.concat(found, ignore_index=True)
    table = table.reindex(columns=[*SCHEMA.names, "family", "item", "parts"])
    table[_FLAGS] = table[_FLAGS].eq(True)
    # A practice's row stands before what else was measured of its item.
    keys = table[["family", "item", "is_owner"]].assign(is_price=table["lever"] == "price")
    table = table[table["is_owner"] | ~keys.duplicated()]
    table["drg_family"] = hospital.families[table["family"].astype(int)]
    table["item_id"] = items.ids[table["item"].astype(int)]
    parts = table["parts"][table["excess"].notna()]
    if len(costs.names) > 1:
        rounded = np.round(parts.tolist(), 2).tolist()
        named = (zip(costs.names, each, strict=False) for each in rounded)
        split = [json.dumps({name: cost for name, cost in each if cost}) for each in named]
        table["excess_by_category"] = pd.Series(split, parts.index, object)
    table["variable_excess"] = parts.map(lambda each: each[-1])
    if stays["variable_cost"].isna().all():
        table[["variable_excess", "variable_money"]] = np.nan
    return table


def _choices(items: Items, costs: Costs, families: list[Family]) -> Iterator[pd.DataFrame]:
    """The rows of orders and supplies: the practices first, and then the rest."""
    choices = [each for group in items.groups() for each in items.choices(group)]
    # With every cost on an item's own line, more of a free item can cost nothing.
    has_unnamed = costs.unnamed[:, :-1].sum() > costs.whole[:, :-1].sum() / 20
    choices = [each for each in choices if each.lever == "use" or has_unnamed or each.price.any()]
    search, prices = Search(Model(items), choices), price_habits(items)
    is_tested = np.zeros((len(items.ids), len(families)), bool)
    is_tested[items.tested["item"], items.tested["family"]] = True
    wanted = np.zeros((len(choices), len(families)), bool)
    for at, choice in enumerate(choices):
        is_faced = np.diff(choice.starts) > 0
        is_told = is_tested[list(choice.members)].any(axis=0) & (choice.lever == "use")
        wanted[at] = (is_told | (at in search.candidates)) & is_faced
    if not wanted.any():
        return
    effects = Effects(families, choices, wanted)
    first = effects.net_costs(costs, search)
    totals = (
        first.assign(gross=first["gross"] * first["exposed"])
        .groupby("choice")[["gross", "exposed"]]
        .sum()
    )
    costly = totals[totals.index.isin(search.candidates) & (totals["gross"] > 0)]
    sizes, varies = costly.eval("gross / exposed"), search.p[costly.index] <= constants.HABIT_RATE
    link(search.model, [choices[at] for at in costly.index], sizes.to_numpy(), varies)
    search.look_closely(costly.index, prices.values())
    table = effects.net_costs(costs, search)
    table = judge(search.with_habits(table), effects.found)
    yield from practice_rows(search, table)
    yield (uses := table[table["lever"] == "use"])
    others = uses[["family"]].assign(
        item=[choices[at].members[1:] for at in uses["choice"]],
        lead_item_id=items.ids[uses["item"]],
        reason="travels_with_another",
    )
    yield others.explode("item").dropna().astype({"item": int})
    yield from price_rows(search, prices, costs)
