"""A plain baseline for each item that might come to replace an initiative's own.

Nobody can say in advance which will, and the extract may later lack the months before the start.
"""

from collections.abc import Collection, Sequence

import numpy as np
from scipy import sparse

from costvar.opportunities.constants import DAILY
from costvar.opportunities.regression import Design, Groups
from costvar.opportunities.shrinkage import Array, Flags, Index, ratio
from costvar.opportunities.stays import numbered
from costvar.savings import constants
from costvar.savings.extract import Extract
from costvar.savings.record import Other, Series, Unit
from costvar.savings.trend import forecast

BOUGHT = "(bought)"  # Drugs, supplies and implants may stand in for each other across categories.


def categories(extract: Extract, keys: Collection[str]) -> list[str]:
    return sorted(set(_categories(extract)[extract.items.index.isin(keys)]))


def _categories(extract: Extract) -> Array:
    items = extract.items
    return (
        items["cost_category"].fillna("").mask(items["is_bought"].astype(bool), BOUGHT).to_numpy()
    )


def in_categories(extract: Extract, within: Sequence[str]) -> Flags:
    return extract.items["is_billed"].to_numpy(bool) & np.isin(_categories(extract), within)


def is_common(extract: Extract, known: Flags) -> Flags:
    """For each item, whether it was billed often enough in these stays to have a baseline."""
    users = known @ (1.0 * (extract.units > 0))
    return extract.items["is_billed"].to_numpy(bool) & (users >= constants.FEWEST_STAYS)


def basket(extract: Extract, keys: Collection[str], known: Flags) -> dict[str, float]:
    """The unit cost of each other common bought item, which together show how prices move."""
    is_kept = in_categories(extract, [BOUGHT]) & is_common(extract, known)
    prices = ratio(known @ extract.cost, known @ extract.units)
    is_kept &= (prices > 0) & ~extract.items.index.isin(keys)
    return dict(zip(extract.items.index[is_kept], prices[is_kept], strict=True))


def displaced(extract: Extract, keys: Collection[str], known: Flags) -> dict[str, float]:
    """The staffed item that a day has if it lacks this one, as the ward is to intensive care.

    It is too large for a rise to be seen. It comes with its price, as a share of this one's.
    """
    items, spent = extract.items, known @ extract.cost
    is_staffed = (spent > 0) & ~items["is_bought"].to_numpy(bool) & ~items.index.isin(keys)
    # With the largest held fixed together, what merely comes with a bed does not pass for one.
    at = np.flatnonzero(is_staffed)[np.argsort(-spent[is_staffed], kind="stable")[:12]]
    own, cost = (extract.column(each, keys)[known] for each in (extract.units, extract.cost))
    units = extract.units[:, at].toarray()[known]
    like = Design(Groups(numbered(extract.family[known])), extract.days[known])
    left = like.residual(np.column_stack([own, units]))
    squares = left.T @ left
    precision = np.linalg.inv(squares + np.diag(1e-6 * np.diag(squares) + 1e-6))
    shared, spread = precision[0, 1:], np.diag(precision)
    z = shared / np.sqrt(spread[0] * spread[1:] / len(own))
    is_one_for_one = (np.abs(shared / spread[1:] - 1) < constants.ONE_FOR_ONE) & (
        z > 2 * constants.CLEAR
    )
    if not is_one_for_one.any():
        return {}
    usual = np.argmax(is_one_for_one * (1 + (own > 0) @ units))
    share = spent[at[usual]] / units[:, usual].sum() * ratio(own.sum(), cost.sum())
    return {items.index[at[usual]]: float(share)} if share < 1 else {}


def _by(index: Index, weights: Array, size: int) -> sparse.csr_array:
    """A matrix that sums the stays of each group, with weights."""
    rows = np.flatnonzero(weights)
    return sparse.csr_array((1.0 * weights[rows], (index[rows], rows)), (size, len(index)))


def fit(
    extract: Extract, within: Sequence[str], known: Flags, has: Flags, main: Sequence[str]
) -> dict[str, Other]:
    """The baselines of the items of these categories, from the `known` stays."""
    at = np.flatnonzero(in_categories(extract, within) & is_common(extract, known))
    count = len(extract.families)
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
    usual = ratio(recent @ units, recent @ (1.0 * (units > 0)))
    return {
        key: Other(
            unit=Unit(prices={"": prices[i]}, usual=usual[i]),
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


def expected_units(
    extract: Extract, other: Other | None, months: Sequence[int]
) -> tuple[Array, Array]:
    """Each stay's units at the baseline's practice, for these months; and their covariance."""
    if other is None:
        return np.zeros(extract.count), np.zeros((len(months), len(months)))
    trend = forecast(other.series, months, 0)
    per_unit = extract.by_group("drg_family", other.rates, 0)
    at = np.searchsorted(months, extract.month).clip(max=len(months) - 1)
    return per_unit * (extract.days if other.is_daily else 1) * trend.ratio[at], trend.covariance
