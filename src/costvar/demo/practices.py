"""The real practices and the traps, as listed under "practices" in truth.json."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from costvar.demo import catalog, money
from costvar.demo.hospital import Hospital
from costvar.demo.items import targeted
from costvar.demo.truth import Record

CODES = ["code", "item_code", "other_code", "other_item_code"]
DECOYS = {"uniform": "used equally by all", "subspecialist": "goes to a dearer kind of patient"}


def record(
    name: str, lever: str, owner: str, items: pd.DataFrame, tags: list[str], owners: dict
) -> Record:
    """One entry. A trap has no money, whatever its cheaper side would save."""
    owners = {} if "trap" in tags else owners
    codes = {*items.code, *items.other_code, *items[CODES][items.is_billed].to_numpy().flat}
    groups = set(items.group) - {""}
    return {
        "name": name,
        "lever": lever,
        "codes": sorted(codes),
        "item_group": groups.pop() if len(groups) == 1 else None,
        "true_money": round(sum(owners.values(), 0.0), 2),
        "owner": owner,
        "tags": tags,
        "owners": owners,
    }


def reach(scopes: pd.Series) -> list[str]:
    """The tag for how many MS-DRG families these scopes cover, if most or at most two."""
    families = catalog.conditions().ms_drgs
    covered = families[np.any([catalog.scope(text) for text in scopes], axis=0)].nunique()
    return ["hospital_wide"] * (2 * covered > families.nunique()) + ["few_families"] * (covered < 3)


def item_records(hospital: Hospital, above: pd.DataFrame) -> Iterator[Record]:
    """The rows of habits.txt."""
    for habit in catalog.read("habits").itertuples():
        items = hospital.items.iloc[targeted(hospital.items, habit.targets)]
        owner = "facility" if habit.owner == "facility" else "provider"
        owners = money.by_owner(hospital, above[above.number.isin(items.index)], owner)
        tags = reach(items.scope) + ["trap"] * (habit.spread == 0)
        yield record(habit.name, habit.lever, owner, items, tags, owners)


def choice_records(hospital: Hospital, above: pd.DataFrame, sums: pd.DataFrame) -> Iterator[Record]:
    """The rows of drivers.txt and pathways.txt. One code in several families is one practice."""
    for (code, lever), rows in hospital.choices.groupby(["code", "lever"], sort=False):
        choice, items = rows.iloc[0], hospital.items
        items = items[items.choice.isin(rows.index) | (items.code == code)]
        total = sums[sums.index.isin(rows.index, level="choice")].sum()
        name, tags = choice.description, reach(rows.scope)
        # An ICU day's money is the bed's own price.
        if abs(total.excess - total.own_cost) > abs(total.own_cost) and not choice.icu:
            tags.append("through_days")
        if choice.role in ("driver", "habit"):
            tags.append("large_driver")
        if reason := why_a_trap(choice):
            name, tags = f"{name}: {reason}", [*tags, "trap"]
        owners = money.by_owner(hospital, above[above.number.isin(rows.index)], choice.owner)
        yield record(name, lever, choice.owner, items, tags, owners)


def why_a_trap(choice: pd.Series) -> str | None:
    """Why there is nothing to save in this choice, if so."""
    if choice.link == "pays":
        return "saves its price in days"
    if choice.readmission:
        return "the cheaper side is readmitted more"
    return DECOYS.get(choice.role)


def marker_records(hospital: Hospital, above: pd.DataFrame) -> Iterator[Record]:
    """The lagged pathway, if it has money, and the free orders that slow providers favour."""
    markers = hospital.markers.assign(group="", is_billed=False)
    markers = markers.assign(**dict.fromkeys(CODES, markers.code))
    if owners := money.by_owner(hospital, above, "provider"):
        pathway = markers[markers.role == "lagged"]
        tags = ["hospital_wide", "through_days", "large_driver"]
        yield record(pathway.description.item(), "use", "provider", pathway, tags, owners)
    name, favoured = "Slow providers favour some free orders", markers[markers.follows == "pace"]
    yield record(name, "use", "provider", favoured, ["hospital_wide", "trap"], {})


def background_record(hospital: Hospital) -> Record:
    """The items of background.txt, as one trap."""
    codes = pd.concat(map(catalog.harmless, catalog.read("background").domain.unique())).code
    items = hospital.items[hospital.items.code.isin(codes)]
    name = "Hundreds of items follow days, severity or a complication"
    return record(name, "use", "provider", items, ["hospital_wide", "trap"], {})


def describe(hospital: Hospital, exposures: pd.DataFrame, stakes: pd.DataFrame) -> list[Record]:
    """Every entry, from the totals of `truth.tally` and `money.tally`; the dearest first."""
    above = money.above_peers(stakes)
    records = [
        *item_records(hospital, above[above.kind == money.ITEM]),
        *choice_records(hospital, above[above.kind == money.CHOICE], exposures),
        *marker_records(hospital, above[above.kind == money.LAGGED]),
        background_record(hospital),
    ]
    return sorted(records, key=lambda each: -each["true_money"])
