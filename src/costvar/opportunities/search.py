"""Tests every choice for a habit: first plainly, then the few that pass, closely."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from costvar.opportunities import constants
from costvar.opportunities.expected import raked
from costvar.opportunities.habits import Habit, Model
from costvar.opportunities.items import Choice
from costvar.opportunities.shrinkage import q_values, ratio
from costvar.opportunities.stays import numbered

# The dearest choices get a close look anyway: one may vary in a single family, or explain others.
DEAREST = 10


class Search:
    def __init__(self, model: Model, choices: list[Choice]) -> None:
        self.model, self.choices, stays = model, choices, model.stays
        self.p, gauges = np.full(len(choices), np.nan), np.zeros((2, stays.owners))
        for at, choice in enumerate(choices):
            # A rare order whose use does not differ as it stands is spared the regression.
            is_rare = len(choice.users) < stays.count / 100
            if len((rows := model.rows(choice, "crude" if is_rare else "usual")).stay):
                self.p[at] = Habit(stays, rows).p
                if not is_rare:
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
        stays, rows = self.model.stays, self.model.rows(self.choices[at], "crude")
        rows = rows.only(rows.person >= 0)
        person, peers = numbered(rows.person), numbered(rows.like, rows.facility)
        if (spare := person.max(initial=0) - len(set(rows.facility))) < 2:
            return 1
        spent, due = (stays.numbers(name)[rows.stay] for name in ("cost", "expected_cost"))
        spent, counts = np.minimum(spent, 5 * due), np.bincount(person)
        use = np.bincount(person, rows.observed - raked(due * 0 + 1, rows.observed, peers)) / counts
        left = np.bincount(person, spent - raked(due, spent, peers)) / counts - own * use
        # Past some tens of stays, a provider's pace and not chance is most of the noise.
        weights = 1 / (1 / counts + 1 / (2 * constants.FEW))
        slope = ratio(weights @ (use * left), weights @ use**2)
        error = np.sqrt(ratio(weights @ (left - slope * use) ** 2, spare * weights @ use**2))
        margin = -stdtrit(spare, constants.EFFECT_RATE) * error
        shown = slope * np.sign(follows)
        if shown + margin >= abs(follows):
            return 1
        return float(shown / abs(follows)) if shown > margin else 0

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
