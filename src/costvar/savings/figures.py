"""An initiative's record as rows: its total, its months before and after, and its shares."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import Any

import numpy as np
import pyarrow as pa

from costvar.opportunities.shrinkage import Array, Z, ratio
from costvar.savings import constants
from costvar.savings.amounts import sign
from costvar.savings.extract import LEVELS, OUTCOMES
from costvar.savings.months import trend_of
from costvar.savings.record import Baseline, Record
from costvar.savings.trend import forecast
from costvar.savings.upkeep import Initiative

Row = dict[str, Any]
_TEXT = (
    "part finding_id practice_id lever domain exposure_name family_name obstacle substitutes "
    "restated_because level entity_id path record detail action"
)
_NUMBERS = (
    "money_at_stake baseline_cost actual_cost catch_up saving_error cumulative_error "
    "variable_share following_share earlier_saving restated_by"
)
SCHEMA = pa.schema(
    dict.fromkeys(_TEXT.split(), pa.string())
    | dict.fromkeys(_NUMBERS.split(), pa.float64())
    | {f"{name}_{end}": pa.float64() for name in OUTCOMES for end in ("before", "after", "error")}
    | {"month": pa.date32(), "is_slipping": pa.bool_(), "is_by_effect": pa.bool_()}
    | {"stays": pa.int64(), "row_count": pa.int64(), "stop_order": pa.int32()}
)


def rows_of(initiative: Initiative) -> Iterator[Row]:
    record, baseline = initiative.record, initiative.record.baseline
    total: Row = record.labels | {
        "part": "initiative",
        "obstacle": initiative.obstacle,
        "money_at_stake": record.money_at_stake,
        "substitutes": "; ".join(sorted(each.name for each in record.substitutes.values())) or None,
        "restated_because": record.restated_because,
        "restated_by": record.restated_by,
        "record": record.model_dump_json(),
    }
    if baseline and (record.months or not initiative.obstacle):
        worth = baseline.worth
        total |= {"variable_share": worth.variable, "following_share": worth.following}
        total["is_by_effect"] = worth.effect is not None
        yield from _before(record, baseline)
    if baseline and record.months:
        covariance = _covariance(record, baseline)
        total |= _outcomes(record) | {"is_slipping": _is_slipping(record, covariance)}
        yield from _after(record, covariance)
        yield from _shares(record)
    yield total


def _first_day(month: int) -> date:
    return date(month // 12, month % 12 + 1, 1)


def _before(record: Record, baseline: Baseline) -> Iterator[Row]:
    trend, side = trend_of(record, baseline, list(baseline.past)).ratio, sign(baseline.worth)
    for (month, (stays, expected, actual)), level in zip(baseline.past.items(), trend, strict=True):
        money = {"baseline_cost": side * expected * level, "actual_cost": side * actual}
        yield {"part": "before", "month": _first_day(month), "stays": stays} | money


def _covariance(record: Record, baseline: Baseline) -> Array:
    """Of the months' savings. They share the error of the baseline, and of each substitute's."""
    months, closed = list(record.months), record.months.values()
    money = np.array([each.sums.baseline for each in closed])
    covariance = np.outer(money, money) * trend_of(record, baseline, months).covariance
    for key in sorted(record.substitutes.keys() & baseline.others.keys()):
        due = [sum(part.substitutes.get(key, 0) for part in each.parts) for each in closed]
        covariance += (
            np.outer(due, due) * forecast(baseline.others[key].series, months, 0).covariance
        )
    by_effect = baseline.worth.effect_error * np.array([each.saving for each in closed])
    noise = [sum(part.noise for part in each.parts) for each in closed]
    return covariance + np.outer(by_effect, by_effect) + np.diag(noise)


def _after(record: Record, covariance: Array) -> Iterator[Row]:
    for at, (month, closed) in enumerate(record.months.items()):
        catch_up = closed.catch_up.actual if closed.catch_up else 0
        yield {
            "part": "month",
            "month": _first_day(month),
            "stays": closed.sums.stays,
            "baseline_cost": closed.sums.baseline,
            "actual_cost": closed.sums.actual + catch_up,
            "catch_up": catch_up,
            "saving_error": np.sqrt(covariance[at, at]),
            "cumulative_error": np.sqrt(covariance[: at + 1, : at + 1].sum()),
            "earlier_saving": closed.earlier_saving,
            "restated_because": closed.restated_because,
        }


def _shares(record: Record) -> Iterator[Row]:
    """The small shares of months that have left the extract are no longer anyone's: `unknown`."""
    parts = [part for closed in record.months.values() for part in closed.parts]
    whole = np.sum([(part.stays, part.baseline, part.actual) for part in parts], axis=0)
    for level in LEVELS:
        totals: dict[str, Array] = defaultdict(lambda: np.zeros(3))
        for closed in record.months.values():
            for entity, sums in closed.shares.get(level, {}).items():
                totals[entity] += sums
        if np.abs(rest := whole - sum(totals.values())).max() >= 1:
            totals["unknown"] += rest
        for entity, (stays, expected, actual) in totals.items():
            money = {"stays": round(stays), "baseline_cost": expected, "actual_cost": actual}
            yield {"part": "share", "level": level, "entity_id": entity} | money


def _is_slipping(record: Record, covariance: Array) -> bool:
    """Whether the latest months clearly saved under half the share that those before them did."""
    saving = np.array([each.saving for each in record.months.values()])
    money = np.abs([each.sums.baseline for each in record.months.values()])
    is_recent = np.arange(len(saving)) >= len(saving) - constants.RECENT_MONTHS
    before, recent = (ratio(1.0 * part, money @ part) for part in (~is_recent, is_recent))

    def is_clear(weights: Array) -> bool:
        return bool(weights @ saving > Z * np.sqrt(weights @ covariance @ weights))

    is_halved = recent @ saving < before @ saving / 2
    return is_clear(before) and is_clear(before - recent) and bool(is_halved)


def _outcomes(record: Record) -> Row:
    """After the start, and at the baseline's rates for the same patients."""
    found: Row = {}
    for name in OUTCOMES:
        months = [each.outcomes[name] for each in record.months.values() if name in each.outcomes]
        weight, observed, expected, noise = np.sum([(0, 0, 0, 0), *months], axis=0)
        if weight > 0 and record.baseline:
            # The baseline's rates have noise of their own, from as many months as it has.
            noise *= 1 + len(months) / len(record.baseline.past)
            sums = {"before": expected, "after": observed, "error": np.sqrt(noise)}
            found |= {f"{name}_{end}": value / weight for end, value in sums.items()}
    return found
