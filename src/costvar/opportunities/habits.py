"""Whether owners differ in a choice for like patients, and each one's ratio to their peers."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import ndtr

from costvar.opportunities import constants, expected
from costvar.opportunities.expected import raked
from costvar.opportunities.items import Choice, Items
from costvar.opportunities.shrinkage import Array, Index, Ratios, ratio, real_variance, scatter_p
from costvar.opportunities.stays import Stays, parts_of, sums


@dataclass(frozen=True)
class Rows:
    """The occasions on which a choice was made, with what was done and what was expected."""

    stay: Index
    person: Index  # -1 if not known.
    facility: Index
    like: Index
    observed: Array
    expected: Array
    shift: Array  # The part of `expected` that is due to the patient's state and diagnosis.
    lean: float = 0  # How much log `expected` rises with the patient's log expected cost.

    def only(self, kept: np.ndarray) -> "Rows":
        *columns, lean = vars(self).values()
        kept = np.flatnonzero(kept) if kept.dtype == bool else kept
        return replace(Rows(*(column[kept] for column in columns)), lean=lean)


class Owners:
    """Each owner's totals over some rows. `owner` numbers them from 0."""

    def __init__(self, rows: Rows, owner: Index, due: Array, size: int) -> None:
        self.rows, self.owner, self.size = rows, owner, size
        left = rows.observed - due
        # Owners are among their own peers: the larger a part, the less chance can part them.
        cell = pd.factorize(rows.like * size + owner)[0]
        own_share = ratio(sums(cell, due), sums(rows.like, due))
        self.expected, self.gaps = self.total(due), self.total(left)
        room = 1 - ratio(self.total(due * own_share), self.expected)
        self.squares, self.fourths = self.total(left**2), self.total(np.square(left**2))
        unseen = constants.UNSEEN * self.total(rows.shift)
        self.bias = room * (constants.MISFIT * self.expected) ** 2 + unseen**2
        own = ratio(self.expected + self.gaps, self.expected)[owner] * due
        spare = ratio(own.sum(), own.sum() - ratio(self.total(own**2), self.total(own)).sum(), 1)
        dispersion = ratio(np.square(rows.observed - own).sum(), due.sum()) * spare
        self.noise = dispersion * self.expected * room

    def total(self, values: Array) -> Array:
        return np.bincount(self.owner, values, self.size).astype(float)

    @cached_property
    def p(self) -> float:
        return float(scatter_p(self.gaps, self.squares, self.fourths, self.bias, self.noise))

    @cached_property
    def variance(self) -> tuple[float, float]:
        return real_variance(self.gaps, self.expected, self.noise)

    def ratios(self, errors: float = 0) -> Ratios:
        """Shrunk, with the variance of true ratios scaled by so many standard errors."""
        variance, error = self.variance
        variance = max(variance, 1e-8) * (1 + error / max(variance, 1e-8)) ** errors
        return Ratios.shrunk(self.gaps, self.expected, self.noise, variance)


class Habit:
    """Facilities against each other, then people against their own facility, in some families."""

    def __init__(self, stays: Stays, rows: Rows, used: Rows | None = None) -> None:
        self.rows, used = rows, used or rows
        self.facilities = Owners(used, used.facility, used.expected, stays.facility.max() + 1)
        named = used.only(used.person >= 0)
        due = raked(named.expected, named.observed, named.like, named.facility)
        self.people = Owners(named, named.person, due, len(stays.people))
        self.p = float(np.minimum(np.fmin(self.people.p, self.facilities.p) * 2, 1))
        self.is_personal = self.people.p <= constants.HABIT_RATE

    @property
    def case_mix_share(self) -> float:
        """The share of the differences in people's use that their patients account for."""
        people, weights = self.people, ratio(1, self.people.expected)
        explained = weights @ people.total(people.rows.shift) ** 2
        return float(ratio(explained, explained + weights @ people.gaps**2, np.nan))

    def ratios(self, errors: float = 0) -> tuple[Index, Ratios]:
        """Each row's owner, and the owners' ratios to all their peers."""
        facilities = self.facilities.ratios(errors)
        if not self.is_personal:
            return self.rows.facility, facilities
        people = self.people
        due = people.rows.expected
        level = ratio(
            people.total(due * facilities.mean[people.rows.facility]), people.total(due), 1
        )
        return self.rows.person, people.ratios(errors).times(level)


def gauge(gaps: Array, sensitivity: Array, noise: Array) -> Array:
    """What a choice says of each owner's unrecorded severity: a score, and its precision."""
    return np.array([gaps, sensitivity]) * ratio(sensitivity, noise)


class Model:
    """Fits choices. `hidden` is each stay's owner's unrecorded severity, as log expected cost."""

    def __init__(self, items: Items) -> None:
        self.items, self.stays, stays = items, items.stays, items.stays
        self.diagnoses = items.had[:, np.flatnonzero(~items.is_order)].tocsr()
        self.hidden = np.zeros(stays.count)
        self.course = np.hstack([stays.length, stays.mishaps])
        self.covariates = np.hstack([self.course, stays.state])
        by_others = (items.orderer >= 0) & (items.orderer != stays.attending[items.rows])
        at = (items.rows[by_others], items.orderer[by_others])
        self.visits = sparse.csr_array((np.ones(len(at[0])), at), (stays.count, len(stays.people)))

    def is_delegated(self, choice: Choice) -> bool:
        """Whether most of the orders are placed by others than the stay's own provider."""
        by_others = (choice.orderers >= 0) & (choice.orderers != self.stays.attending[choice.users])
        return bool(2 * by_others.sum() > len(choice.users))

    def occasions(self, choice: Choice) -> tuple[Index, Index, Array]:
        """The stay, the person and the amount of each occasion on which someone could choose."""
        stay, orderer, amount = choice.occasions()
        if not self.is_delegated(choice):
            is_own = (orderer < 0) | (orderer == self.stays.attending[stay])
            return stay, np.where(is_own, self.stays.provider[stay], -1), amount
        if choice.lever != "use":
            return stay, orderer, amount
        # A consultant could order it for any patient for whom they placed another order.
        users = np.unique(orderer[orderer >= 0])
        visits = self.visits[stay][:, users].tocoo()
        ordered = orderer[visits.row] == users[visits.col]
        seen = visits.data > ordered
        if (seen & ordered).sum() < amount.sum() / 2:
            return stay, np.full(len(stay), -1), amount
        return stay[visits.row[seen]], users[visits.col[seen]], ordered[seen].astype(float)

    def rows(self, choice: Choice, depth: str) -> Rows:
        """A `crude` fit knows only the groups of like patients, and the `usual` one the covariates.

        A `close` one also holds fixed the diagnoses and the dearer choices that it follows.
        """
        stays = self.stays
        stay, person, observed = self.occasions(choice)
        if choice.lever == "use":
            # A facility that next to never has it, where others would often, cannot offer it.
            like, facility = stays.like[stay], stays.facility[stay]
            due = raked(np.ones(len(stay)), observed, like)
            due, done = (np.bincount(facility, each) for each in (due, observed))
            offers = (done > due / (2 * constants.FEW)) | ((done > 0) & (due < constants.FEW))
            offers = offers[facility]
            kept = np.flatnonzero(offers & (np.bincount(like, observed * offers) > 0)[like])
            stay, person, observed = stay[kept], person[kept], observed[kept]
        like, closely = stays.like[stay], depth == "close"
        if depth == "crude" or not len(stay):
            due = raked(np.ones(len(stay)), observed, like)
            return Rows(stay, person, stays.facility[stay], like, observed, due, 0 * due)
        covariates = self.covariates.take(stay, axis=0)
        fit = expected.fit(observed, like, covariates)
        if closely:
            more = [self._diagnoses(stay, like, observed, fit.expected)]
            more += [np.log1p(self.spread(lead))[stay, None] for lead in choice.leads]
            covariates = np.hstack([covariates, *more])
            fit = expected.fit(observed, like, covariates)
        patient = slice(self.course.shape[1], covariates.shape[1] - len(choice.leads) * closely)
        of_patient = covariates[:, patient] @ fit.slopes[patient]
        of_patient -= of_patient.mean()
        severity, quarter = stays.relative_severity[stay], stays.quarter[stay]
        lean = float(ratio((fit.expected * severity) @ of_patient, fit.expected @ severity**2))
        due = fit.expected * np.exp((lean * self.hidden[stay]).clip(-2, 2))
        due = raked(due, observed, quarter, like)
        plain = np.exp((covariates @ fit.slopes - of_patient).clip(-30, 30))
        plain = raked(plain, observed, quarter, stays.operation[stay])
        return Rows(stay, person, stays.facility[stay], like, observed, due, due - plain, lean)

    def gauge(self, rows: Rows) -> Array:
        owners = Owners(rows, self.stays.owner[rows.stay], rows.expected, self.stays.owners)
        noise = owners.noise + owners.variance[0] * owners.expected**2 + owners.bias
        return gauge(owners.gaps, rows.lean * owners.expected, noise)

    def allow_for_severity(self, gauges: Array) -> None:
        """An owner who uses more of all that the sick get has sicker patients than it shows."""
        score, precision = gauges
        variance, _ = real_variance(score, precision, precision)
        self.hidden = (score * variance / (1 + precision * variance))[self.stays.owner]

    def spread(self, choice: Choice) -> Array:
        """A choice's amount for every stay, in its own usual amounts."""
        amount = np.zeros(self.stays.count)
        amount[choice.users] = choice.amounts / choice.amounts.mean()
        return amount

    def _diagnoses(self, stay: Index, like: Index, observed: Array, due: Array) -> Array:
        """The few diagnoses that most clearly call for it."""
        had, left = self.diagnoses[stay], observed - due
        noise = np.maximum(had.T @ left**2, (had.T @ due) * ratio(left @ left, due.sum()))
        z = np.abs(ratio(had.T @ left, np.sqrt(noise)))
        strongest = np.argsort(-z.round(6), kind="stable")[:3]
        return had[:, strongest[z[strongest] > constants.CLEAR]].toarray()

    def habits(self, choice: Choice) -> list[Habit]:
        """One habit over all families, but for those that clearly have one of their own."""
        if not len((rows := self.rows(choice, "close")).stay):
            return []
        family = self.stays.family[rows.stay]
        own = self._departures(rows, family)
        parts = [~np.isin(family, own), *(family == each for each in own)]
        found = []
        for part in (rows.only(part) for part in parts if part.any()):
            is_latest = self.stays.weight[part.stay] > 0
            has_changed = 1 in self._departures(part, is_latest.astype(np.intp))
            found.append(Habit(self.stays, part, part.only(is_latest) if has_changed else None))
        return found

    def _departures(self, rows: Rows, part: Index) -> list[int]:
        """The parts in which owners scatter beyond what their ratios elsewhere foretell."""
        stays, found = self.stays, list[int]()
        owner = np.where(rows.person >= 0, rows.person, len(stays.people) + rows.facility)
        size = stays.owners
        whole, parts = Owners(rows, owner, rows.expected, size), parts_of(part)
        for each in np.flatnonzero(np.bincount(part, rows.observed > 0) >= 2 * constants.FEW):
            if len(inside := parts[each]) == len(part):
                break
            here = Owners(rows.only(inside), owner[inside], rows.expected[inside], size)
            rest, due = whole.gaps - here.gaps, whole.expected - here.expected
            noise = whole.noise * ratio(due, whole.expected)
            foretold = Ratios.shrunk(rest, due, noise, real_variance(rest, due, noise)[0])
            gaps = here.gaps - (foretold.mean - 1) * here.expected
            bias = here.bias + (foretold.error * here.expected) ** 2
            p = scatter_p(gaps, here.squares, here.fourths, bias, here.noise)
            if p < ndtr(-constants.CLEAR):
                found.append(int(each))
        return found
