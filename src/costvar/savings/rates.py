"""What a stay would have had at the baseline's practice, from who the patient was and who cared."""

from collections.abc import Sequence

import numpy as np

from costvar.opportunities import expected as regression
from costvar.opportunities.shrinkage import Array, Flags, Ratios, ratio, real_variance
from costvar.opportunities.stays import filled, numbered
from costvar.savings import constants
from costvar.savings.extract import Extract
from costvar.savings.record import Rates


def fit(
    extract: Extract,
    amount: Array,
    known: Flags,
    groups: Sequence[str],
    facts: Sequence[str] = (),
    exposure: Array | float = 1.0,
) -> Rates:
    """A quasi-Poisson model of the `known` stays. Each month is free, so no trend is in it."""
    rows = np.flatnonzero(known)
    amount, month = amount[rows], numbered(extract.month[rows])
    values = np.column_stack([*(filled(extract.fact(name)[rows]) for name in facts), month / 12])
    family = extract.family[rows]
    is_used = np.bincount(family, amount)[family] > 0
    slopes, centres = np.zeros(values.shape[1]), values.mean(axis=0)
    if facts and is_used.any():
        like = numbered(extract.groups["like_patients"][0][rows][is_used])
        slopes = regression.fit(amount[is_used], like, values[is_used]).slopes
    expected = np.exp((values - centres)[:, :-1] @ slopes[:-1]) * (exposure * known)[rows]

    factors: dict[str, dict[str, float]] = {}
    months = np.ones(len(rows))
    for name in groups:
        index, levels = extract.groups[name]
        is_small = np.bincount(index[rows], minlength=len(levels)) < constants.FEWEST_STAYS
        index = np.where(is_small[index[rows]], len(levels), index[rows])
        factor = _ratios(amount, expected * months, index, len(levels) + 1, is_first=not factors)
        factors[name] = dict(zip([*levels[~is_small], ""], factor[[*~is_small, True]], strict=True))
        expected = expected * factor[index]
        months = ratio(np.bincount(month, amount), np.bincount(month, expected))[month]
        months = 0.9 * months + 0.1
    expected = regression.raked(expected, amount, month)
    return Rates(
        factors=factors,
        slopes=dict(zip(facts, slopes, strict=False)),
        centres=dict(zip(facts, centres, strict=False)),
        dispersion=float(ratio(np.square(amount - expected).sum(), expected.sum())),
    )


def _ratios(amount: Array, expected: Array, index: Array, levels: int, is_first: bool) -> Array:
    """Each level's observed over expected. After the first group, only what is beyond chance."""
    observed, due = (np.bincount(index, each, levels) for each in (amount, expected))
    overall = float(ratio(observed.sum(), due.sum()))
    if is_first:
        return ratio(observed, due, overall)
    noise = due * ratio(np.square(amount - expected).sum(), due.sum())
    variance, _ = real_variance(observed - due, due, noise)
    shrunk = Ratios.shrunk(observed - due, due, noise, variance).mean
    return np.where(due > 0, shrunk, 1)


def predict(extract: Extract, rates: Rates, exposure: Array | float = 1.0) -> Array:
    logs = np.zeros(extract.count)
    for name, slope in rates.slopes.items():
        logs += slope * np.nan_to_num(extract.fact(name) - rates.centres[name])
    expected = np.exp(logs) * exposure
    for name, factor in rates.factors.items():
        expected *= extract.by_group(name, factor, factor[""])
    return expected


def telling_diagnoses(extract: Extract, amount: Array, known: Flags, rates: Rates) -> list[str]:
    """Up to five diagnoses, present on admission, whose patients clearly get more of it."""
    expected = predict(extract, rates) * known
    residual = amount * known - expected * ratio(amount @ known, expected.sum())
    at = np.flatnonzero(extract.items["domain"] == "diagnosis")
    had = 1.0 * (extract.units[:, at] > 0)
    noise = np.maximum(residual**2 @ had, rates.dispersion * (expected @ had))
    z = ratio(residual @ had, np.sqrt(noise)) * (known @ had >= constants.FEWEST_STAYS)
    best = np.argsort(-z, kind="stable")[:5]
    return extract.items.index[at[best[z[best] > constants.CLEAR]]].tolist()
