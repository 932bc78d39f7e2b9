"""A first look at whether owners differ in use, for thousands of choices at once.

It is the first step of the regression in `expected`, which needs only sums over groups of like
patients. What it leaves out, such as a facility that cannot offer the item, adds scatter.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from costvar.opportunities import constants
from costvar.opportunities.items import Choice
from costvar.opportunities.shrinkage import Array, Index, ratio, scatter_p
from costvar.opportunities.stays import Stays, members_of, numbered

BLOCK = 500  # Choices held dense at once.


class Sieve:
    def __init__(self, stays: Stays, covariates: Array) -> None:
        self.like, self.likes = stays.like, members_of(stays.like)
        self.sizes = np.bincount(stays.like)[:, None]
        self.centred = centred = covariates - (self.likes @ covariates / self.sizes)[stays.like]
        self.scatter = np.stack([self.likes @ (centred * each[:, None]) for each in centred.T], 2)
        # A post is one person at one facility.
        self.post = numbered(stays.facility, stays.provider)
        self.posts, first = members_of(self.post), np.unique(self.post, return_index=True)[1]
        self.facility, self.person = stays.facility[first], stays.provider[first]
        self.counts, *self.sums = (
            sparse.csr_array((each, (self.post, stays.like)))
            for each in (np.ones(stays.count), *centred.T)
        )

    def p_values(self, choices: Sequence[Choice]) -> Array:
        blocks = (choices[start : start + BLOCK] for start in range(0, len(choices), BLOCK))
        return np.concatenate([[], *(self._test([each.users for each in b]) for b in blocks)])

    def _test(self, users: list[Index]) -> Array:
        stay, choice = np.concatenate(users), np.repeat(range(len(users)), list(map(len, users)))

        def total(groups: Index, values: Array | None = None) -> Array:
            size = (groups.max() + 1) * len(users)
            cells = groups[stay] * len(users) + choice
            return np.bincount(cells, values, size).reshape(-1, len(users))

        rates, used = total(self.like) / self.sizes, total(self.post)
        had = sparse.csr_array((np.ones(len(stay)), (choice, stay)), (len(users), len(self.like)))
        curvature = np.tensordot(rates.T, self.scatter, 1) + np.eye(len(self.sums)) / 2
        slopes = np.linalg.solve(curvature, (had @ self.centred)[..., None])[..., 0]
        due = self.counts @ rates
        due += sum(each @ rates * slope for each, slope in zip(self.sums, slopes.T, strict=True))
        own = rates[self.like[stay], choice]
        moments = [
            self.counts @ np.square(rate) + total(self.post, np.square(left) - np.square(at))
            for rate, at, left in ((rates, own, 1 - own), (rates**2, own**2, (1 - own) ** 2))
        ]
        named, places = self.person >= 0, members_of(self.facility)
        level = ratio(places @ (used * named[:, None]), places @ (due * named[:, None]))
        tests = [_scatter(places, used, due, moments)]
        if named.any():
            people = members_of(numbered(self.person)).multiply(named)
            tests.append(_scatter(people, used, due * level[self.facility], moments))
        return np.minimum(2 * np.fmin.reduce(tests), 1)


def _scatter(owners: sparse.sparray, used: Array, due: Array, moments: list[Array]) -> Array:
    used, due, squares, fourths = (owners @ each for each in (used, due, *moments))
    return scatter_p(used - due, squares, fourths, (constants.MISFIT * due) ** 2, due.clip(0))
