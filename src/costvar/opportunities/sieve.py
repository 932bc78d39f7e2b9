"""A first look at whether owners differ in use, for thousands of choices at once.

It is the first step of the regression in `expected`, which needs only sums over groups of like
patients. What it leaves out, such as a facility that cannot offer the item, adds scatter, so it
errs toward passing a choice on.
"""

import numpy as np
from scipy import sparse

from costvar.opportunities import constants
from costvar.opportunities.habits import gauge
from costvar.opportunities.shrinkage import Array, Index, ratio, scatter_p
from costvar.opportunities.stays import Stays, members_of, numbered


class Sieve:
    def __init__(self, stays: Stays, course: Array) -> None:
        covariates, likes = np.hstack([course, stays.state]), members_of(stays.like)
        self.like, self.sizes = stays.like, np.bincount(stays.like)[:, None]
        self.state = slice(course.shape[1], None)  # Its first column is the log expected cost.
        self.centred = centred = covariates - (likes @ covariates / self.sizes)[stays.like]
        self.scatter = np.stack([likes @ (centred * each[:, None]) for each in centred.T], 2)
        # A post is one person at one facility.
        self.post = numbered(stays.facility, stays.provider)
        first = np.unique(self.post, return_index=True)[1]
        self.facility, self.is_named = stays.facility[first], stays.provider[first, None] >= 0
        at = stays.owner[first], np.arange(len(first))
        self.owners = sparse.csr_array((np.ones(len(first)), at), (stays.owners, len(first)))
        self.counts, *self.sums = (
            sparse.csr_array((each, (self.post, stays.like)))
            for each in (np.ones(stays.count), *centred.T)
        )

    def test(self, users: list[Index]) -> tuple[Array, Array]:
        """The p-value and the `gauge` of each choice, from the stays that had it."""
        stay, choice = np.concatenate(users), np.repeat(range(len(users)), list(map(len, users)))

        def total(groups: Index, values: Array | None = None) -> Array:
            cells, size = groups[stay] * len(users) + choice, (groups.max() + 1) * len(users)
            return np.bincount(cells, values, size).reshape(-1, len(users))

        rates, used = total(self.like) / self.sizes, total(self.post)
        had = sparse.csr_array((np.ones(len(stay)), (choice, stay)), (len(users), len(self.like)))
        curvature = np.tensordot(rates.T, self.scatter, 1) + np.eye(len(self.sums)) / 2
        slopes = np.linalg.solve(curvature, (had @ self.centred)[..., None])[..., 0]
        shifts = [each @ rates * slope for each, slope in zip(self.sums, slopes.T, strict=True)]
        due, own = self.counts @ rates + sum(shifts), rates[self.like[stay], choice]
        moments = [
            self.counts @ rates**power + total(self.post, (1 - own) ** power - own**power)
            for power in (2, 4)
        ]
        places, named = members_of(self.facility), self.is_named
        level = ratio(places @ (used * named), places @ (due * named))[self.facility]
        people = (each * named for each in (used, due * level, *moments))
        p = np.fmin(_scatter(places, used, due, *moments), _scatter(self.owners, *people))

        with_severity = curvature[:, self.state.start, self.state]
        lean = (with_severity * slopes[:, self.state]).sum(axis=1) / with_severity[:, 0]
        used, due, noise, shift = (
            self.owners @ each for each in (used, due, moments[0], sum(shifts[self.state]))
        )
        noise = ratio(noise.sum(axis=0), due.sum(axis=0)) * due.clip(0)
        noise += (constants.MISFIT * due) ** 2 + (constants.UNSEEN * shift) ** 2
        return np.minimum(2 * p, 1), gauge(used - due, lean * due, noise)


def _scatter(owners: sparse.sparray, *totals: Array) -> Array:
    used, due, squares, fourths = (owners @ each for each in totals)
    p = scatter_p(used - due, squares, fourths, (constants.MISFIT * due) ** 2, due.clip(0))
    # Owners who share no like patients cannot differ, so that is no test.
    return np.where(np.abs(used - due).max(axis=0) > 1e-6, p, np.nan)
