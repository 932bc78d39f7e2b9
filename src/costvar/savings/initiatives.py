"""Brings every initiative's record up to date with this extract."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from costvar.opportunities.shrinkage import Flags
from costvar.savings import acceptance, others, substitutes
from costvar.savings.extract import Extract
from costvar.savings.months import LATE_COSTS, Ledger
from costvar.savings.record import Record
from costvar.savings.upkeep import NEW_START, Initiative, settle_baseline


def update(
    extract: Extract,
    codes: pd.DataFrame,
    findings: Mapping[str, pd.DataFrame],
    stored: Mapping[str, Record],
    source: str,
) -> list[Initiative]:
    """Those that are stored, or that name something in this extract, in their order of claim."""
    keys = extract.codes.set_index("code_id")["key"]
    codes = codes.assign(key=codes["code_id"].map(keys), is_whole=codes["drg_family"].isna())
    codes = codes.sort_values(["starts_on", "is_whole", "finding_id", "code_id"])
    order, found = max((each.order for each in stored.values()), default=0), []
    for name, own in codes.groupby("finding_id", sort=False):
        is_placed = name.startswith("P") or not own["is_whole"].all()
        if name in stored:
            record = stored[name].model_copy(deep=True)
        elif is_placed and own["key"].notna().any():
            record = _first_record(extract, own, findings[name], order := order + 1)
        else:
            continue
        found.append(Initiative(record, own, findings[name]))
        settle_baseline(extract, found[-1], source)
    found.sort(key=lambda each: (each.record.order, each.record.finding_id))
    _close_months(extract, found)
    for each in found:
        _note_restatement(each, stored.get(each.record.finding_id))
    return found


def _note_restatement(initiative: Initiative, old: Record | None) -> None:
    """By how much the total that was last published has changed, apart from new months."""
    record = initiative.record
    if old is None or not old.months:
        if record.months:
            record.restated_by = record.restated_because = None
        return
    now = {at: month.saving for at, month in record.months.items() if at <= max(old.months)}
    was = {at: month.saving for at, month in old.months.items()}
    if now != was:
        is_moved = record.starts_on != old.starts_on
        record.restated_by = round(sum(now.values()) - sum(was.values()), 2)
        record.restated_because = NEW_START if is_moved else initiative.restates or LATE_COSTS


def _first_record(extract: Extract, codes: pd.DataFrame, rows: pd.DataFrame, order: int) -> Record:
    first = codes[codes["is_named"]].iloc[0]
    item, name, is_price = extract.items.loc[first["key"]], first["finding_id"], first["is_price"]
    practice = [*rows["practice_id"].dropna(), first["practice_id"]][0]
    labels = {
        "practice_id": name if name.startswith("P") else practice,
        "lever": "price" if is_price else acceptance.main_lever(rows),
        "domain": item["domain"],
        "exposure_name": item["name"]
        if is_price or pd.isna(item["item_group"])
        else item["item_group"],
        "family_name": "All DRG families" if first["is_whole"] else first["family_name"],
    }
    return Record(
        finding_id=name,
        order=order,
        labels=labels,
        drg_family=None if first["is_whole"] else first["drg_family"],
        is_price=is_price,
        money_at_stake=round(rows["money_before_review"].sum(), 2),
        starts_on=first["starts_on"].date(),
    )


def _close_months(extract: Extract, initiatives: list[Initiative]) -> None:
    """Each stay's item counts for one initiative, and each substitute against one."""
    ledgers: list[tuple[Initiative, Ledger]] = []
    claims: dict[tuple[str, bool], Flags] = {}
    for initiative in initiatives:
        record, nobody = initiative.record, np.zeros(extract.count, bool)
        if initiative.obstacle or record.baseline is None:
            continue
        items = [(key, record.is_price) for key in extract.keys_of(record.baseline.members)]
        taken = np.any([nobody, *(claims.get(item, nobody) for item in items)], axis=0)
        ledger = Ledger(extract, record, record.baseline, taken, initiative.restates)
        claims |= {item: claims.get(item, nobody) | ledger.claimed for item in items}
        if not record.months and ledger.is_counted_elsewhere:
            initiative.obstacle = "counted_elsewhere"
        elif ledger.months:
            ledgers.append((initiative, ledger))
    _assign_substitutes(extract, ledgers, {key for key, is_price in claims if not is_price})
    for _, ledger in ledgers:
        ledger.close()


def _assign_substitutes(
    extract: Extract, ledgers: list[tuple[Initiative, Ledger]], counted: set[str]
) -> None:
    """A rise goes to the item that it already has, or else to the one that explains it best."""
    best = {key: (np.inf, each) for _, each in ledgers for key in each.record.substitutes}
    for initiative, ledger in ledgers:
        for key, fit in _new_substitutes(extract, initiative, ledger).items():
            if key not in counted and fit > best.get(key, (-np.inf,))[0]:
                best[key] = fit, ledger
    for key, (_, chosen) in best.items():
        # Initiatives on one item in different families all lose to its substitute.
        for _, each in ledgers:
            if each.baseline.members.keys() == chosen.baseline.members.keys() and each.is_open_to(
                key
            ):
                each.add_substitute(key)


def _new_substitutes(extract: Extract, initiative: Initiative, ledger: Ledger) -> dict[str, float]:
    baseline = ledger.baseline
    if not (baseline.categories and ledger.open_months):
        return {}
    found = dict(
        substitutes.search(extract, baseline, ledger.after, ledger.expected, ledger.had.amount)
    )
    # An item that joined its item_group after the baseline needs no evidence.
    is_new = ~extract.items.index.isin(baseline.common) & extract.items["is_billed"].to_numpy(bool)
    sought = extract.items.index[is_new | others.in_categories(extract, baseline.categories)]
    found |= dict.fromkeys(sought.intersection(initiative.keys), np.inf)
    return {key: fit for key, fit in found.items() if ledger.is_open_to(key)}
