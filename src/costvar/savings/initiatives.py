"""Brings every initiative's record up to date with this extract."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from costvar.opportunities.shrinkage import Flags
from costvar.savings import acceptance, constants, substitutes
from costvar.savings.baseline import make_baseline, months_before
from costvar.savings.extract import Extract
from costvar.savings.months import Ledger
from costvar.savings.record import Baseline, Record

NEW_START = "The start date was changed."
NEW_SOURCE = "The DRG system or the cost basis was changed."


@dataclass
class Initiative:
    record: Record
    codes: pd.DataFrame  # Its rows of int_initiative_codes.
    findings: pd.DataFrame  # Its rows of `opportunities`, when it was accepted.
    obstacle: str | None = None  # A reason in initiative_statuses why no month can be measured.
    restates: str | None = None


def update(
    extract: Extract,
    codes: pd.DataFrame,
    findings: Mapping[str, pd.DataFrame],
    stored: Mapping[str, Record],
    source: str,
) -> list[Initiative]:
    """The initiatives that are stored or name something in this extract, in their order of claim."""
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
        _settle_baseline(extract, found[-1], source)
    found.sort(key=lambda each: (each.record.order, each.record.finding_id))
    _close_months(extract, found)
    return found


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


def _settle_baseline(extract: Extract, initiative: Initiative, source: str) -> None:
    """Keep the stored baseline, unless no month rests on it yet, or it no longer applies."""
    record, starts_on = initiative.record, initiative.codes["starts_on"].iloc[0].date()
    old, is_moved = record.baseline, starts_on != record.starts_on
    record.starts_on = starts_on
    is_foreign = old is not None and old.source != source
    kept = None if old is None or is_foreign else _before(old, record.first_month)
    offered = months_before(extract, record)
    worth = old.worth if old and not is_foreign else None
    held = kept.series.months if kept else []
    reach, kept_reach = ((months[-1:], len(months)) for months in (offered, held))
    if kept is None or (
        reach >= kept_reach if is_moved else reach > kept_reach and not record.months
    ):
        keys = set(initiative.codes["key"].dropna())
        is_billed = extract.items["is_billed"][sorted(keys)].any()
        worth = worth or acceptance.worth_of(initiative.findings, is_billed, record.is_price)
        if worth and worth.effect and not old and record.labels["lever"] == "quantity":
            # Its net cost is that of one more usual course.
            units = extract.column(extract.units, keys)
            worth.effect /= units[units > 0].mean()
        kept = (worth and make_baseline(extract, record, keys, worth, source)) or kept

    if is_moved and record.months:
        initiative.restates = record.restated_because = NEW_START
        gone = [month for month in record.months if month < record.first_month or kept is None]
        record.dropped_saving = sum(record.months.pop(month).saving for month in gone)
    if kept is None:
        is_short = len(offered) < constants.FEWEST_MONTHS
        initiative.obstacle = (
            "no_dates" if not extract.months
            else "other_source" if is_foreign
            else "no_price" if worth is None
            else "few_months" if is_short
            else "few_stays"
        )  # fmt: skip
        return
    if is_foreign:
        initiative.restates = NEW_SOURCE
    if initiative.restates and record.first_month in extract.months:
        record.substitutes = {}
    record.baseline = kept


def _before(baseline: Baseline, month: int) -> Baseline | None:
    """A stored baseline without the months from a start that has moved into it."""
    if baseline.series.months[-1] < month:
        return baseline
    kept = baseline.model_copy(deep=True)
    for series in filter(None, [kept.series, *(each.series for each in kept.others.values())]):
        count = int(np.searchsorted(series.months, month))
        del series.months[count:], series.observed[count:], series.expected[count:]
    kept.past = {at: sums for at, sums in kept.past.items() if at < month}
    return kept if len(kept.series.months) >= constants.FEWEST_MONTHS else None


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
        if ledger.claimed.any() and not ledger.counted.any() and not record.months:
            initiative.obstacle = "counted_elsewhere"
        elif ledger.months:
            ledgers.append((initiative, ledger))

    best: dict[str, tuple[float, Ledger]] = {}
    for initiative, ledger in ledgers:
        for key, fit in _new_substitutes(extract, initiative, ledger).items():
            if (key, False) not in claims and fit > best.get(key, (-np.inf,))[0]:
                best[key] = fit, ledger
    for key, (_, chosen) in best.items():
        # Initiatives on one item in different families all lose to its substitute.
        for _, ledger in ledgers:
            if (
                ledger.baseline.members.keys() == chosen.baseline.members.keys()
                and ledger.is_open_to(key)
            ):
                ledger.add_substitute(key)
    for _, ledger in ledgers:
        ledger.close()


def _new_substitutes(extract: Extract, initiative: Initiative, ledger: Ledger) -> dict[str, float]:
    baseline = ledger.baseline
    if not (baseline.categories and ledger.open_months):
        return {}
    found = dict(
        substitutes.search(extract, baseline, ledger.after, ledger.expected, ledger.had.amount)
    )
    # An item that joined its item_group after the baseline needs no evidence.
    sought = extract.items.index[substitutes.candidates(extract, baseline.categories)]
    found |= dict.fromkeys(sought.intersection(initiative.codes["key"].dropna()), np.inf)
    return {key: fit for key, fit in found.items() if ledger.is_open_to(key)}
