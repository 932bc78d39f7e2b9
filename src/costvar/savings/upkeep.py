"""Which baseline an initiative is measured against in this build: the stored one, if it can be."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from costvar.savings import acceptance, constants
from costvar.savings.baseline import make_baseline, months_before
from costvar.savings.extract import Extract
from costvar.savings.record import Baseline, Record, Worth

NEW_START = "The start date was changed."
NEW_SOURCE = "The DRG system or the cost basis was changed."


@dataclass
class Initiative:
    record: Record
    codes: pd.DataFrame  # Its rows of int_initiative_codes.
    findings: pd.DataFrame  # Its rows of `opportunities`, when it was accepted.
    obstacle: str | None = None  # Why no month can be measured: a row of initiative_statuses.
    restates: str | None = None  # Why its closed months are measured again, if they are.

    @property
    def keys(self) -> list[str]:
        return sorted(set(self.codes["key"].dropna()))


def settle_baseline(extract: Extract, initiative: Initiative, source: str) -> None:
    """A baseline is made again only if no month rests on it yet, or it no longer applies."""
    record = initiative.record
    is_new_start = _move_start(record, initiative.codes["starts_on"].iloc[0].date())
    old = record.baseline if record.baseline and record.baseline.source == source else None
    is_foreign = old is not record.baseline
    kept, offered = old and _before(old, record.first_month), months_before(extract, record)
    worth = old.worth if old else _worth(extract, initiative)
    held = kept.series.months if kept else []
    reach, held_reach = ((months[-1:], len(months)) for months in (offered, held))
    is_better = reach >= held_reach if is_new_start else reach > held_reach and not record.months
    if worth and (kept is None or is_better):
        kept = make_baseline(extract, record, initiative.keys, worth, source) or kept

    if is_new_start:
        # A month that the extract no longer has cannot be cut at the new day.
        is_uncut = record.starts_on.day > 1 and record.first_month not in extract.months
        first = record.first_month + is_uncut
        record.months = {at: each for at, each in record.months.items() if kept and at >= first}
    if kept is None:
        obstacles = {
            "no_dates": not extract.months,
            "other_source": is_foreign,
            "no_price": worth is None,
            "few_months": len(offered) < constants.FEWEST_MONTHS,
        }
        initiative.obstacle = next((name for name in obstacles if obstacles[name]), "few_stays")
        return
    record.baseline = kept
    initiative.restates = NEW_SOURCE if is_foreign else NEW_START if is_new_start else None
    if initiative.restates and record.first_month in extract.months:
        record.substitutes = {}


def _move_start(record: Record, starts_on: date) -> bool:
    """Whether it never had this start. A mistyped one loses nothing, once it is mended."""
    if starts_on == record.starts_on:
        return False
    if record.baseline:
        record.other_starts[record.starts_on] = record.model_copy(
            deep=True, update={"other_starts": {}}
        )
    record.starts_on, closed = starts_on, record.months
    if (earlier := record.other_starts.pop(starts_on, None)) is None:
        return True
    record.baseline, record.substitutes = earlier.baseline, earlier.substitutes
    record.months = earlier.months
    for at in closed.keys() & earlier.months.keys():
        earlier.months[at].replaces(closed[at], NEW_START)
    return False


def _worth(extract: Extract, initiative: Initiative) -> Worth | None:
    is_billed = extract.items["is_billed"][initiative.keys].any()
    worth = acceptance.worth_of(initiative.findings, is_billed, initiative.record.is_price)
    units = extract.column(extract.units, initiative.keys)
    if worth and worth.effect and initiative.record.labels["lever"] == "quantity" and units.any():
        worth.effect /= units[units > 0].mean()  # The finding's is that of one more usual course.
    return worth


def _before(baseline: Baseline, month: int) -> Baseline | None:
    """A stored baseline without the months from a start that has moved into it."""
    if baseline.series.months[-1] < month:
        return baseline
    kept = baseline.model_copy(deep=True)
    for series in (kept.series, *(each.series for each in kept.others.values())):
        count = int(np.searchsorted(series.months, month))
        del series.months[count:], series.observed[count:], series.expected[count:]
    kept.past = {at: sums for at, sums in kept.past.items() if at < month}
    return kept if len(kept.series.months) >= constants.FEWEST_MONTHS else None
