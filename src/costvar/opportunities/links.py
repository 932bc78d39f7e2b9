"""Choices that go together. The dearest carries their cost, so that no money counts twice."""

from collections.abc import Sequence

import numpy as np

from costvar.opportunities import constants
from costvar.opportunities.expected import fit, raked
from costvar.opportunities.habits import Model
from costvar.opportunities.items import Choice
from costvar.opportunities.shrinkage import Array, Flags, ratio


def link(model: Model, choices: Sequence[Choice], unit_costs: Array, varies: Flags) -> None:
    """Sets `leads`, `is_led` and `brings`. `unit_costs` is how much one more of each moves cost."""
    stays = model.stays
    left, faced = np.zeros((2, len(choices), stays.count))
    for at, choice in enumerate(choices):
        rows, _, amount = choice.occasions()
        due = fit(amount, stays.like[rows], model.covariates[rows]).expected
        # Within one provider's stays: two habits of one doctor are still two.
        left[at, rows], faced[at, rows] = amount - raked(due, amount, stays.owner[rows]), 1
    products, overlaps = left @ left.T, faced @ faced.T
    spreads = np.square(left) @ faced.T  # Of each choice, where each other one is faced.
    worth = unit_costs * [not each.is_the_stay for each in choices] * np.sqrt(np.diag(products))
    order = np.argsort(-np.log(worth + 1e-9).round(6), kind="stable")
    for place, at in enumerate(order):
        choice = choices[at]
        others = [each for each in order[:place] if choices[each].members != choice.members]
        dearer = np.array([each for each in others if choices[each].can_lead], np.intp)
        shares = ratio(products[dearer, at] ** 2, spreads[dearer, at] * spreads[at, dearer])
        shares *= shares * overlaps[dearer, at] > (2 * constants.CLEAR) ** 2
        if choice.is_the_stay:
            shares *= (
                products[dearer, at] < 0
            )  # At equal days, it can only give way to another bed.
        leads = dearer[np.argsort(-shares, kind="stable")][: (shares > constants.TOGETHER).sum()]
        if not len(leads):
            continue
        rows = np.flatnonzero(choice.faced)
        among = left[leads][:, rows]
        slopes = np.linalg.lstsq(among @ among.T, products[leads, at], rcond=1e-8)[0]
        choice.leads = [choices[each] for each in leads]
        choice.is_led = bool(slopes @ products[leads, at] > constants.WHOLLY * products[at, at])
        # What nobody varies is the setting of a choice, not its consequence.
        price = choice.price[stays.family[rows]].mean() * (varies[at] or choice.is_the_stay)
        for lead, slope, each in zip(choice.leads, slopes, leads, strict=True):
            lead.brings += float(price * slope * ratio(spreads[each, at], products[each, each]))
