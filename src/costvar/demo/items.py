"""Everything that can be billed or is ordered by choice, as one table shaped like items.txt."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from costvar.demo import catalog

PLAIN = {
    "group": "",
    "scope": "all",
    "basis": "stay",
    "share": 1.0,
    "first": 0.0,
    "rate": 0.0,
    "sicker": 0.0,
    "scatter": 0.0,
    "note": "",
    "choice": -1,  # the choice that decides whether a stay has the item
}
CATEGORIES = {
    "medication": "drug",
    "procedure": "imaging",
    "order_set": "therapy",
    "supply": "supply",
}
DOSES = 4  # in the average course of a chosen drug
PACKS = 10  # of supplies, in the average operation


def list_items(choices: pd.DataFrame) -> pd.DataFrame:
    """`code` is the order's and `item_code` the cost line's; the `other_` ones are for recodes."""
    named = [*catalog.read("items").to_dict("records"), *chosen(choices)]
    items = pd.DataFrame([PLAIN | row for row in (*named, *surgical_packs(named), *background())])
    categories = catalog.read("categories").rename(columns={"name": "cost_category"})
    items = items.merge(categories, on="category", how="left")
    is_supply, number = items.domain == "supply", items.index.map("{:04}".format)
    items["item_code"] = items.code.where(is_supply | (items.note == "billed"), "C4" + number)
    is_recoded = items.note.isin(["local_code", "new_code"])
    items["other_code"] = items.code.mask(is_recoded, "ERX7" + number)
    items["other_item_code"] = items.item_code.mask(is_recoded, "C7" + number)
    # A supply has no order, so even a free one needs its line.
    return items.assign(is_billed=is_supply | (items.price > 0))


def chosen(choices: pd.DataFrame) -> Iterator[dict[str, Any]]:
    """Each choice's own item, and the one that goes with it or that it replaces."""
    for choice in choices[choices.domain != ""].itertuples():
        doses = DOSES if choice.domain == "medication" else 1
        item = {
            **{name: getattr(choice, name) for name in ("code", "description", "domain", "scope")},
            "category": CATEGORIES[choice.domain],
            "choice": choice.Index,
            "note": choice.link,
            "first": 1,
            "rate": doses - 1,
            "scatter": 0.2,
            "price": choice.cost / doses,
        }
        partner = {"code": choice.partner_code, "description": choice.partner}
        if choice.link == "replaces":
            standard = 0.3 * catalog.conditions().theatre[catalog.scope(choice.scope)].mean()
            item |= {"category": "implant", "group": f"{choice.scope} implant"}
            yield item | {"price": standard + choice.cost}
            yield item | partner | {"price": standard, "note": "replaced"}
        else:
            yield item
        if choice.link == "bundle":
            yield item | partner | {"domain": "medication", "share": 0.95, "price": 0}


def surgical_packs(named: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Each operation's other supplies, which are few where its implants are billed by name."""
    conditions = catalog.conditions()
    implants = [catalog.scope(row["scope"]) for row in named if row["category"] == "implant"]
    costs = conditions.theatre * np.where(np.any(implants, axis=0), 0.08, 0.5)
    for number, name in conditions.name[conditions.is_surgical].items():
        yield {
            "code": f"PACK{number:03}",
            "description": f"Surgical supplies, {name.lower()}",
            "category": "supply",
            "domain": "supply",
            "scope": name,
            "basis": "operation",
            "rate": PACKS,
            "scatter": 0.15,
            "price": costs[number] / PACKS,
        }


def background() -> Iterator[dict[str, Any]]:
    """Items that follow days, severity or a complication. They are the same for every seed."""
    rng = np.random.default_rng(0)
    for domain, kinds in catalog.read("background").groupby("domain"):
        names = catalog.harmless(domain).itertuples()
        for kind in kinds.to_dict("records"):
            weights = 1 / (np.arange(kind["items"]) + 6)
            for rate in kind["units"] * weights / weights.sum():
                name = next(names)
                # A daily item goes to few stays, and then for days on end.
                share = min(1, rate / 0.8) if kind["basis"] != "stay" else 1
                yield {
                    **{key: kind[key] for key in ("domain", "category", "basis", "sicker")},
                    "code": name.code,
                    "description": name.description,
                    "share": share,
                    "rate": rate / share,
                    "scatter": 0.5,
                    "price": round(kind["price"] * rng.lognormal(-0.4, 0.9), 2),
                }


def targeted(items: pd.DataFrame, targets: str) -> np.ndarray:
    """The positions of the items with these codes, or in this group."""
    return np.flatnonzero(items.code.isin(targets.split(",")) | (items.group == targets))
