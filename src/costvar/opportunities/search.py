"""Tests every choice for a habit: first plainly, then the few that pass, closely."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from costvar.opportunities import constants
from costvar.opportunities.expected import raked
from costvar.opportunities.habits import Habit, Model
from costvar.opportunities.items import Choice
from costvar.opportunities.shrinkage import Array, q_values, ratio
from costvar.opportunities.sieve import Sieve

# The dearest choices get a close look anyway: one may vary in a single family, or explain others.
DEAREST = 10
SIEVE = 0.1  # A use is fitted by itself only if the sieve's p-value is no more than this.
BLOCK = 500  # Choices sieved at once.


class Search:
    def __init__(self, model: Model, choices: list[Choice]) -> None:
        self.model, self.choices, stays = model, choices, model.stays
        self.p, gauges = np.full(len(choices), np.nan), np.zeros((2, stays.owners))
        self.keenness: dict[int, tuple[Array, Array, Array, int]] = {}
        is_rare = np.array([len(each.users) < stays.count / 100 for each in choices], bool)
        uses = np.flatnonzero([c.lever == "use" and not model.is_delegated(c) for c in choices])
        sieve = Sieve(stays, model.course)
        for block in (uses[start : start + BLOCK] for start in range(0, len(uses), BLOCK)):
            self.p[block], sieved = sieve.test([choices[at].users for at in block])
            gauges += sieved @ ((self.p[block] > SIEVE) & ~is_rare[block])
        for at in np.flatnonzero(~(self.p > SIEVE)):
            # A rare order whose use does not differ as it stands is spared the regression.
            rows = model.rows(choices[at], "crude" if is_rare[at] else "usual")
            self.p[at] = Habit(stays, rows).p if len(rows.stay) else np.nan
            if len(rows.stay) and not is_rare[at]:
                gauges += model.gauge(rows)
        model.allow_for_severity(gauges)
        spend = pd.Series(
            [each.price[stays.family[each.users]] @ each.amounts for each in choices], dtype=float
        )
        dearest = spend[spend > 0].round(2).nlargest(DEAREST).index
        self.candidates = sorted({*np.flatnonzero(self.p <= constants.HABIT_RATE), *dearest})

    def look_closely(self, chosen: Iterable[int], more: Iterable[Habit]) -> None:
        """Controls false discoveries over all choices: one not looked at is a test that failed."""
        self.habits = {at: self.model.habits(self.choices[at]) for at in chosen}
        habits = [*(habit for each in self.habits.values() for habit in each), *more]
        untested = max(np.isfinite(self.p).sum() - len(self.habits), 0)
        p = np.array([habit.p for habit in habits] + [1] * untested, float)
        self.q = dict(zip(habits, q_values(p), strict=False))

    def is_found(self, habit: Habit) -> bool:
        return bool(self.q[habit] <= constants.HABIT_RATE)

    def borne_out(self, at: int, own: float, follows: float) -> float:
        """The share of the cost that `follows` a choice which its keener users' costs allow."""
        if at not in self.keenness:
            self.keenness[at] = self._keenness(self.choices[at])
        counts, use, excess, spare = self.keenness[at]
        if spare < 2:
            return 1
        left = excess - own * use
        # Past some tens of stays, a provider's pace and not chance is most of the noise.
        weights = 1 / (1 / counts + 1 / (2 * constants.FEW))
        slope = ratio(weights @ (use * left), weights @ use**2)
        error = np.sqrt(ratio(weights @ (left - slope * use) ** 2, spare * weights @ use**2))
        margin = -stdtrit(spare, constants.EFFECT_RATE) * error
        shown = slope * np.sign(follows)
        if shown + margin >= abs(follows):
            return 1
        return float(shown / abs(follows)) if shown > margin else 0

    def _keenness(self, choice: Choice) -> tuple[Array, Array, Array, int]:
        """Each person's stays, and use and cost beyond their peers'; and the degrees of freedom."""
        stays, rows = self.model.stays, self.model.rows(choice, "crude")
        rows = rows.only(rows.person >= 0)
        peers, counts = stays.peers[rows.stay], np.bincount(rows.person)
        spent, due = (stays.numbers(name)[rows.stay] for name in ("cost", "expected_cost"))
        use, excess = (
            ratio(np.bincount(rows.person, had - raked(usual, had, peers)), counts)[counts > 0]
            for had, usual in ((rows.observed, due * 0 + 1), (np.minimum(spent, 5 * due), due))
        )
        spare = len(use) - 1 - np.count_nonzero(np.bincount(rows.facility))
        return counts[counts > 0], use, excess, int(spare)

    def with_habits(self, table: pd.DataFrame) -> pd.DataFrame:
        """Adds what each row's choice is, and whether it varies in that family."""
        stays, ids = self.model.stays, self.model.items.ids
        p = np.repeat(self.p[:, None], len(stays.families), axis=1)
        q, shares = np.full((2, *p.shape), np.nan)
        varies = p < constants.HABIT_RATE**2
        for at, habits in self.habits.items():
            varies[at] = False
            for habit in habits:
                own = at, np.unique(stays.family[habit.rows.stay])
                p[own], q[own], varies[own] = habit.p, self.q[habit], self.is_found(habit)
                shares[own] = habit.case_mix_share
        cells = table["choice"].to_numpy(), table["family"].to_numpy()
        choices = [self.choices[at] for at in cells[0]]
        return table.assign(
            lever=[each.lever for each in choices],
            is_the_stay=[each.is_the_stay for each in choices],
            lead_item_id=[
                ids[each.leads[0].members[0]] if each.is_led else None for each in choices
            ],
            variation_p=p[cells],
            q_value=np.fmax(table["q_value"], q[cells]),
            varies=varies[cells],
            case_mix_share=shares[cells],
        )
