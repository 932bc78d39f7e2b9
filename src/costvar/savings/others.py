"""A plain baseline for each item that might come to replace an initiative's own.

Nobody can say in advance which will, and the extract may later lack the months before the start.
"""

from collections.abc import Collection, Sequence

import numpy as np
from scipy import sparse

from costvar.opportunities.constants import DAILY
from costvar.opportunities.regression import Design, Groups, column_dots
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
