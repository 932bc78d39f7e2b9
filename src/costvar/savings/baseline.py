"""Makes an initiative's baseline from the complete months before its start."""

from collections.abc import Collection

import numpy as np

from costvar.opportunities.shrinkage import Array, Flags, ratio
from costvar.savings import constants, others, rates
from costvar.savings.amounts import amounts, held_unit
from costvar.savings.extract import COURSE, OUTCOMES, STATE, Extract
from costvar.savings.record import Baseline, Member, Rates, Record, Series, Worth

PATIENT = ["drg_family", "like_patients"]


def months_before(extract: Extract, record: Record) -> list[int]:
    return [each for each in extract.months if each < record.first_month][-constants.MOST_MONTHS :]


def in_scope(extract: Extract, record: Record, worth: Worth) -> Flags:
    """The stays of the initiative's own DRG families."""
    families = [record.drg_family] if record.drg_family else worth.families or extract.families
    return extract.families.isin(families)[extract.family]


def make_baseline(
    extract: Extract, record: Record, keys: Collection[str], worth: Worth, source: str
) -> Baseline | None:
    """None if too few months or stays show how the items with these `keys` were used."""
    within = np.isin(extract.month, months_before(extract, record))
    members = {
        key: Member(
            codes=sorted(extract.codes["exposure_key"][extract.codes["key"] == key]),
            unit=held_unit(extract, key, within),
        )
        for key in sorted(keys)
        if extract.column(extract.units, [key])[within].any()
    }
    had = amounts(extract, record, members, worth)
    known = within & had.known
    scope, has = known & in_scope(extract, record, worth), known & (had.amount > 0)
    months = np.unique(extract.month[known]).tolist()
    if len(months) < constants.FEWEST_MONTHS or (has & scope).sum() < 2 * constants.FEWEST_STAYS:
        return None

    is_sought = not record.is_price and worth.effect is None
    displaced: dict[str, float] = {}
    if is_sought and not extract.items["is_bought"][list(members)].all():
        displaced = others.displaced(extract, members, known)
        worth = worth.model_copy(update={"displaced": sum(displaced.values())})
        had = amounts(extract, record, members, worth)
    if record.is_price:
        worth = worth.model_copy(update={"basket": others.basket(extract, members, known)})
        had = amounts(extract, record, members, worth)
        model = rates.fit(extract, had.amount, has, ["facility"], exposure=had.exposure)
    else:
        model = _model_of_use(extract, had.amount, known, worth)
    if worth.effect is None:
        variable = extract.column(extract.variable, members)[has]
        is_given = np.isfinite(variable)
        share = ratio(variable[is_given].sum(), had.billed[has][is_given].sum())
        worth = worth.model_copy(update={"variable": float(share) if is_given.any() else None})
    expected = rates.predict(extract, model, had.exposure)

    def monthly(values: Array, rows: Flags) -> list[float]:
        return np.bincount(
            np.searchsorted(months, extract.month[rows]), values[rows], len(months)
        ).tolist()

    stays, users = (np.bincount(extract.family, each) for each in (known, has))
    is_large = stays >= constants.FEWEST_STAYS
    shares = dict(zip(extract.families[is_large], (users / stays.clip(1))[is_large], strict=True))
    shares[""] = float(ratio(users[~is_large].sum(), stays[~is_large].sum()))
    # A few stays of almost any family have the item. Its main families hold nearly all of it.
    order = np.argsort(-ratio(users, stays), kind="stable")
    is_main = (np.cumsum(users[order]) - users[order] < 0.97 * users.sum()) & is_large[order]
    main = sorted(extract.families[order[is_main]])
    categories = others.categories(extract, members) if is_sought else []
    past = (monthly(each, scope) for each in (1.0 * scope, expected, had.amount))
    return Baseline(
        source=source,
        worth=worth,
        members=members,
        rates=model,
        series=Series(
            months=months,
            observed=monthly(had.amount, known),
            expected=monthly(expected, known),
            dispersion=model.dispersion,
        ),
        past=dict(zip(months, zip(*past, strict=True), strict=True)),
        course=had.amount[has].mean(),
        shares=shares,
        main_families=main,
        categories=categories,
        displaced=sorted(displaced),
        common=extract.items.index[others.is_common(extract, known) & is_sought].tolist(),
        others=others.fit(extract, categories, known, has, main),
        outcomes=_models_of_outcomes(extract, scope & (users > 0)[extract.family]),
    )


def _model_of_use(extract: Extract, amount: Array, known: Flags, worth: Worth) -> Rates:
    """Days and complications are held fixed, unless they are what the item changes."""
    is_passive = worth.effect is None and not worth.following
    groups = [*PATIENT, *["tier"] * is_passive, "facility", "provider"]
    facts = [*STATE, *COURSE * is_passive]
    model = rates.fit(extract, amount, known, groups, facts)
    if diagnoses := rates.telling_diagnoses(extract, amount, known, model):
        return rates.fit(extract, amount, known, groups, [*facts, *diagnoses])
    return model


def _models_of_outcomes(extract: Extract, scope: Flags) -> dict[str, Rates]:
    found = {}
    for name in OUTCOMES:
        known = scope & np.isfinite(extract.numbers[name])
        if known.sum() >= constants.FEWEST_STAYS:
            found[name] = rates.fit(
                extract, extract.numbers[name], known, [*PATIENT, "facility"], STATE
            )
    return found
