"""Items that took an initiative's place: they rose when it fell, where it fell, in other stays.

Nobody can say in advance what will replace an item, and the extract may later lack the months
before the start. So the baseline keeps a plain rate for every item that might.
"""

from collections.abc import Collection, Iterator, Sequence

import numpy as np
from scipy import sparse

from costvar.opportunities.constants import DAILY
from costvar.opportunities.regression import Design, Groups, column_dots
from costvar.opportunities.shrinkage import Array, Flags, Index, ratio
from costvar.opportunities.stays import numbered
from costvar.savings import constants
from costvar.savings.extract import Extract
from costvar.savings.record import Baseline, Other, Series
from costvar.savings.trend import forecast

BOUGHT = "(bought)"  # Drugs, supplies and implants may stand in for each other across categories.


def categories(extract: Extract, keys: Collection[str]) -> list[str]:
    return sorted(set(_categories(extract)[extract.items.index.isin(keys)]))


def _categories(extract: Extract) -> Array:
    items = extract.items
    return (
        items["cost_category"].fillna("").mask(items["is_bought"].astype(bool), BOUGHT).to_numpy()
    )


def candidates(extract: Extract, within: Sequence[str]) -> Index:
    is_billed = extract.items["is_billed"].to_numpy(bool)
    return np.flatnonzero(is_billed & np.isin(_categories(extract), within))


def displaced(
    extract: Extract, keys: Collection[str], amount: Array, known: Flags
) -> dict[str, float]:
    """Everyday staffed items that a day has if it lacks this one, as the ward is to intensive care.

    They are too large for a rise to be seen. Each comes with its cost, as a share of this one's.
    """
    items = extract.items
    at = np.flatnonzero(
        items["is_billed"].to_numpy(bool)
        & ~items["is_bought"].to_numpy(bool)
        & ~items.index.isin(keys)
    )
    at = at[known @ (1.0 * (extract.units[:, at] > 0)) > known.sum() / 2]
    units = extract.units[:, at]
    spend = (units * ratio(known @ extract.cost[:, at], known @ units)).tocsr()[known].toarray()
    like = Groups(numbered(extract.family[known]))
    left = Design(like, extract.days[known]).residual(np.column_stack([amount[known], spend]))
    shared, own = -left[:, 0] @ left[:, 1:], column_dots(left, left)
    is_tied = ratio(shared, np.sqrt(own[0] * own[1:])) > constants.TIED
    return dict(zip(items.index[at[is_tied]], shared[is_tied] / own[0], strict=True))


def _by(index: Index, weights: Array, size: int) -> sparse.csr_array:
    """A matrix that sums the stays of each group, with weights."""
    rows = np.flatnonzero(weights)
    return sparse.csr_array((1.0 * weights[rows], (index[rows], rows)), (size, len(index)))


def others(
    extract: Extract, within: Sequence[str], known: Flags, has: Flags, main: Sequence[str]
) -> dict[str, Other]:
    """The baselines of the items of these categories, from the `known` stays."""
    at, count = candidates(extract, within), len(extract.families)
    at = at[known @ (1.0 * (extract.units[:, at] > 0)) >= constants.FEWEST_STAYS]
    units, families = extract.units[:, at], _by(extract.family, known, count)
    used, stays, days = (families @ units).toarray(), families.sum(axis=1), families @ extract.days
    # How the quantity follows the days, within a family: 0 for a course, and 1 if it is daily.
    longer = ratio(extract.days, ratio(days, stays)[extract.family]) - 1
    spread = ratio(families @ longer**2, stays)
    is_daily = ratio((longer * known) @ units, spread @ used) > DAILY
    per_unit = ratio(used, np.where(is_daily, days[:, None], stays[:, None]))
    per_unit[stays < constants.FEWEST_STAYS] = 0

    months = np.unique(extract.month[known])
    is_main = known & extract.families.isin(main)[extract.family]
    by_month = _by(np.searchsorted(months, extract.month), is_main, len(months))
    observed, expected = (
        (by_month @ units).toarray(),
        _expected(extract, by_month, per_unit, is_daily),
    )
    with_it = sparse.csr_array([1.0 * has])
    beside = ratio(has @ units, _expected(extract, with_it, per_unit, is_daily)[0], 1)
    squares = known @ units.power(2) - (ratio(used**2, stays[:, None])).sum(axis=0)
    dispersion = ratio(squares.clip(0), used.sum(axis=0))
    recent = known * (1e-6 + (extract.month > months[-1] - 12))
    prices = ratio(recent @ extract.cost[:, at], recent @ units)
    return {
        key: Other(
            price=prices[i],
            is_daily=is_daily[i],
            rates={
                extract.families[family]: float(f"{per_unit[family, i]:.4g}")
                for family in np.flatnonzero(per_unit[:, i])
            },
            series=Series(
                months=months.tolist(),
                observed=observed[:, i].round(2).tolist(),
                expected=expected[:, i].round(2).tolist(),
                dispersion=dispersion[i],
            ),
            beside=beside[i],
        )
        for i, key in enumerate(extract.items.index[at])
    }


def _expected(extract: Extract, sums: sparse.csr_array, per_unit: Array, is_daily: Flags) -> Array:
    """Each item's expected units, in each of the groups that `sums` adds up."""
    stays, days = (
        (sums @ _by(extract.family, each, len(per_unit)).T) @ per_unit
        for each in (np.ones(extract.count), extract.days)
    )
    return np.where(is_daily, days, stays)


def expected_units(extract: Extract, other: Other, months: Sequence[int]) -> tuple[Array, Array]:
    """Each stay's units at the baseline's practice, for these months; and their covariance."""
    if other.series is None:
        return np.zeros(extract.count), np.zeros((len(months), len(months)))
    trend = forecast(other.series, months, 0)
    per_unit = extract.by_group("drg_family", other.rates, 0)
    at = np.searchsorted(months, extract.month).clip(max=len(months) - 1)
    return per_unit * (extract.days if other.is_daily else 1) * trend.ratio[at], trend.covariance


def search(
    extract: Extract, baseline: Baseline, after: Flags, expected: Array, amount: Array
) -> Iterator[tuple[str, float]]:
    """Each item that rose in place of this one in the stays `after`, and how well that fits."""
    shortfall = (expected - amount) @ after
    if shortfall <= np.sqrt(baseline.rates.dispersion * (expected @ after)):
        return
    at, months = candidates(extract, baseline.categories), np.unique(extract.month[after]).tolist()
    is_main = after & extract.families.isin(baseline.main_families)[extract.family]
    units = extract.units[:, at]
    totals, squares, users = (is_main @ each for each in (units, units.power(2), 1.0 * (units > 0)))
    stays, days = (
        dict(zip(extract.families, np.bincount(extract.family, is_main * each), strict=True))
        for each in (1, extract.days)
    )
    for i in np.flatnonzero(users >= constants.FEWEST_STAYS / 2):
        key = extract.items.index[at[i]]
        other = baseline.others.get(key) or Other(price=0)
        dispersion = other.series.dispersion if other.series else squares[i] / totals[i]
        exposure = days if other.is_daily else stays
        flat = sum(rate * exposure.get(family, 0) for family, rate in other.rates.items())
        if totals[i] - flat * _lowest_level(other) < constants.RISE * np.sqrt(
            dispersion * totals[i]
        ):
            continue
        due, covariance = expected_units(extract, other, months)
        by_month = np.bincount(
            np.searchsorted(months, extract.month[is_main]), due[is_main], len(months)
        )
        rise = totals[i] - by_month.sum()
        variance = dispersion * (totals[i] - rise / 2) + by_month @ covariance @ by_month
        is_in_proportion = rise * users[i] / totals[i] < 3 * shortfall / baseline.course
        if rise > constants.RISE * np.sqrt(variance) and is_in_proportion:
            seen = units[:, [i]].sum(axis=1), due, dispersion
            place = _where_it_fell(extract, after, *seen, expected)
            apart = _in_other_stays(extract, is_main, *seen, amount > 0, other.beside)
            if place + max(apart, 0) > constants.ODDS and apart > -constants.ODDS / 2:
                yield key, place + apart


def _lowest_level(other: Other) -> float:
    """A quick bound on the forecast, which spares most items one."""
    series = other.series
    return (
        min(float(ratio(sum(series.observed[-6:]), sum(series.expected[-6:]))), 1) if series else 0
    )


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
