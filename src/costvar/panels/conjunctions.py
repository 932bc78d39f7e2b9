"""AND rules. Each condition alone says little, so they are searched together, with one weight."""

from itertools import combinations
from math import lgamma

import numpy as np

from costvar.panels.stepwise import MOST_TERMS, SLACK, Rule, Setting, least_squares, merit
from costvar.panels.terms import CUT_PRICE, SIDE_PRICE, Term

BEAM = 16
FEWEST_MEMBERS = 5


def conjunction(setting: Setting) -> list[Rule]:
    """The best AND, if any. Adds one condition at a time to each of the best few rules."""
    (features, entities), cuts = setting.means.shape, setting.cuts.T[:, :, None]
    # Conditions are numbered by side, cut and feature.
    sides = np.stack([setting.means <= cuts, setting.means > cuts])
    meets = sides.reshape(-1, entities).astype(np.float32)
    prices = np.tile(setting.feature_prices + SIDE_PRICE, (2, len(cuts), 1))
    prices[:, 1:] += CUT_PRICE
    change = (setting.change - setting.change.mean()).astype(np.float32)

    beam, best, chosen = np.zeros((1, 0), int), -np.inf, None
    for length in range(1, min(MOST_TERMS, setting.most_terms + 1) + 1):
        members = meets[beam].prod(1)
        count, total = np.split(np.vstack([members, members * change]) @ meets.T, 2)
        share = total**2 / ((count * (1 - count / entities) + 1e-3) * (change @ change + 1e-3))
        merits = -entities / 2 * np.log1p(-np.minimum(share, 0.999)) + lgamma(length + 1)
        merits -= prices.ravel() + prices.ravel()[beam].sum(-1, keepdims=True)
        merits[count < FEWEST_MEMBERS] = -np.inf
        if merits.max() <= best - SLACK:
            break
        rows, added = np.divmod(np.argsort(-merits, axis=None)[: BEAM**2], len(meets))
        beam = np.column_stack([beam[rows], added])
        # No set of features twice, or one rule's variants would fill the beam.
        sets = list(map(tuple, np.sort(beam % features).tolist()))
        beam = beam[[sets.index(each) for each in list(dict.fromkeys(sets))[:BEAM]]]
        if length > 1 and merits.max() > best:
            best, chosen = merits.max(), beam[0]
    if chosen is None:
        return []
    side, cut, used = np.unravel_index(chosen, prices.shape)
    term = Term(*(tuple(part.tolist()) for part in (used, setting.cuts[used, cut], 2 * side - 1)))
    return [least_squares(setting, [term])]


def relaxed(rule: Rule) -> Rule:
    """Drop the conditions of a one-term AND rule that do not pay their way."""
    conditions = list(zip(*rule.terms[0], strict=True))
    rests = combinations(conditions, max(len(conditions) - 1, 2))
    looser = [rule.refit([Term(*zip(*rest, strict=True))], rule.response.weights) for rest in rests]
    best = max(looser, key=merit)
    return relaxed(best) if len(conditions) > 2 and best.merit > rule.merit else rule
