"""Items that took an initiative's place: they rose when it fell, where it fell, in other stays."""

from collections.abc import Iterator

import numpy as np

from costvar.opportunities.shrinkage import Array, Flags, ratio
from costvar.savings import constants
from costvar.savings.amounts import held_unit, units_of
from costvar.savings.extract import Extract
from costvar.savings.others import expected_units, in_categories
from costvar.savings.record import Baseline, Other


def search(
    extract: Extract, baseline: Baseline, after: Flags, expected: Array, amount: Array
) -> Iterator[tuple[str, float]]:
    """Each item that rose in place of this one in the stays `after`, with the log odds of that."""
    shortfall = (expected - amount) @ after
    if shortfall <= np.sqrt(baseline.rates.dispersion * (expected @ after)):
        return
    months, is_near = (
        np.unique(extract.month[after]).tolist(),
        in_categories(extract, baseline.categories),
    )
    is_main = after & extract.families.isin(baseline.main_families)[extract.family]
    place_in_time = np.searchsorted(months, extract.month[is_main])
    for key in _risen(extract, baseline, is_main):
        other = baseline.others.get(key)
        used = units_of(extract, key, other.unit if other else held_unit(extract, key, after))
        due, covariance = expected_units(extract, other, months)
        total, by_month = used @ is_main, np.bincount(place_in_time, due[is_main], len(months))
        dispersion = other.series.dispersion if other else used**2 @ is_main / total
        rise = total - by_month.sum()
        variance = dispersion * (total - rise / 2) + by_month @ covariance @ by_month
        # Its new courses, for each that the item lost.
        share = rise / total * (is_main & (used > 0)).sum() / (shortfall / baseline.course)
        # From another category, only the item itself under a new name is believed.
        least, most = (0, 3) if is_near[extract.items.index.get_loc(key)] else (0.5, 2)
        if rise <= constants.RISE * np.sqrt(variance) or not least < share < most:
            continue
        seen = used, due, dispersion
        place = _where_it_fell(extract, after, *seen, expected)
        apart = _in_other_stays(extract, is_main, *seen, amount > 0, other.beside if other else 1)
        odds = (
            place if other else max(place, _to_its_patients(extract, after, used, expected, amount))
        )
        odds += _by_its_providers(extract, is_main, used - due, expected - amount) + max(apart, 0)
        # However clear, a rise is by itself only half the evidence.
        odds += min(rise**2 / variance, constants.ODDS) / 2
        if odds > constants.ODDS and min(apart, place + max(apart, 0)) > -constants.ODDS / 4:
            yield key, odds


def _risen(extract: Extract, baseline: Baseline, rows: Flags) -> Iterator[str]:
    """The items that are new, or may be above their baselines. Most are spared a forecast."""
    totals, users = rows @ extract.units, rows @ (1.0 * (extract.units > 0))
    stays, days = (
        dict(zip(extract.families, np.bincount(extract.family, rows * each), strict=True))
        for each in (1, extract.days)
    )
    is_billed, common = extract.items["is_billed"].to_numpy(bool), set(baseline.common)
    for at in np.flatnonzero(is_billed & (users >= constants.FEWEST_STAYS / 2)):
        key = extract.items.index[at]
        if other := baseline.others.get(key):
            rise = totals[at] - _least_expected(other, days if other.is_daily else stays)
            if rise > constants.RISE * np.sqrt(2 * other.series.dispersion * totals[at]):
                yield key
        elif key not in common:
            yield key


def _least_expected(other: Other, exposure: dict[str, float]) -> float:
    lately = float(ratio(sum(other.series.observed[-6:]), sum(other.series.expected[-6:])))
    return min(lately, 1) * sum(rate * exposure.get(at, 0) for at, rate in other.rates.items())


def _by_its_providers(extract: Extract, rows: Flags, rise: Array, shortfall: Array) -> float:
    """The log odds that it rose most with the providers whose use of the item fell most."""
    index = extract.groups["provider"][0]
    stays, *sums = (np.bincount(index, each * rows) for each in (1, rise, shortfall))
    rises, falls = (each - stays * each.sum() / stays.sum() for each in sums)
    products = ratio(rises * falls, stays)[stays >= constants.FEWEST_STAYS]
    return float(ratio(products.sum() * abs(products.sum()), 2 * products @ products))


def _to_its_patients(
    extract: Extract, after: Flags, used: Array, expected: Array, amount: Array
) -> float:
    """The log odds that a new item goes to those who would have had this one, and not to anyone."""
    users, lacking = after & (used > 0), (expected - amount).clip(0) * after
    odds = []
    for anyone in (1.0 * after, extract.days * after):
        likelier = ratio(lacking / lacking.sum(), anyone / anyone.sum())[users]
        odds.append(np.log(0.9 * likelier + 0.1).sum())
    return float(min(odds))


def _where_it_fell(
    extract: Extract, after: Flags, used: Array, due: Array, dispersion: float, expected: Array
) -> float:
    """The log odds that the rise lies in the DRG families as the item did, and not anywhere."""
    stays, used, due, expected = (
        np.bincount(extract.family, each * after) for each in (1, used, due, expected)
    )
    rise = used - due
    noise = dispersion * (used + due) / 2 + 1e-9
    explained = float(
        ratio((ratio(rise, stays) @ expected) ** 2, ratio(expected, stays) @ expected)
    )
    whole = ratio(rise**2 - noise, stays).sum()
    error = np.sqrt(2 * (ratio(noise, stays) ** 2).sum())
    z = (explained - whole / 2) / (error + 0.05 * abs(whole))
    return float(np.sign(z) * z**2 / 2)


def _in_other_stays(
    extract: Extract,
    rows: Flags,
    used: Array,
    due: Array,
    dispersion: float,
    has: Flags,
    beside: float,
) -> float:
    """The log odds that the stays which still have the item escaped the rise, or bore all of it."""
    stays, users, rise = (np.bincount(extract.family, each * rows) for each in (1, has, used - due))
    by_chance = rise @ ratio(users, stays) * beside
    found = (used - due * beside) @ (rows & has)
    variance = (
        dispersion * (beside * due @ (rows & has) + abs(by_chance) / 2 + 1) + (0.3 * by_chance) ** 2
    )
    nearest = min(max(found, 0), abs(found - rise.sum()))
    return float(((found - by_chance) ** 2 - nearest**2) / (2 * variance))
