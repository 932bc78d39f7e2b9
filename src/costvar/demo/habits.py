"""How providers and facilities differ from one another."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit, logit, softmax

from costvar.demo import catalog
from costvar.demo.items import targeted

LAGGED_LOG_DAYS = -0.4  # change in log length of stay for a provider who always used the pathway


@dataclass(frozen=True)
class Habits:
    """Each is providers by choices, markers or items. A facility's habit is all its providers'."""

    choice_rates: np.ndarray
    marker_rates: np.ndarray
    shares: np.ndarray  # the chance of using an item
    counts: np.ndarray  # multiplies its units
    prices: np.ndarray  # multiplies its unit cost

    def of_lever(self, lever: str) -> np.ndarray:
        """What a habit of this lever changes about an item."""
        return {"quantity": self.counts, "price": self.prices}.get(lever, self.shares)


def lagged_log_days(use: np.ndarray) -> np.ndarray:
    """The days that the lagged pathway saves are in proportion to a provider's use of it."""
    return np.log1p(np.expm1(LAGGED_LOG_DAYS) * use)


def leanings(rng: np.random.Generator, providers: pd.DataFrame, owner: str) -> np.ndarray:
    """A standard score for each provider. Facilities are so few that theirs are evenly spaced."""
    if owner != "facility":
        return rng.normal(size=len(providers))
    facility, names = pd.factorize(providers.facility_id)
    return rng.permutation(np.linspace(-1.2, 1.2, len(names)))[facility]


def draw_habits(
    rng: np.random.Generator,
    providers: pd.DataFrame,
    choices: pd.DataFrame,
    markers: pd.DataFrame,
    items: pd.DataFrame,
    everyday: bool,
    large: bool,
) -> Habits:
    """With neither everyday habits nor large drivers, only the traps still vary."""
    anyone = everyday or large
    varies = np.where(choices.is_large, anyone, everyday | (choices.role == "trap"))
    leaning = np.column_stack([leanings(rng, providers, owner) for owner in choices.owner])
    rates = expit(logit(choices.share.to_numpy()) + choices.spread.to_numpy() * varies * leaning)
    marker_rates = draw_marker_rates(rng, markers, providers, anyone)
    return Habits(rates, marker_rates, *draw_item_habits(rng, providers, items, everyday))


def draw_marker_rates(
    rng: np.random.Generator, markers: pd.DataFrame, providers: pd.DataFrame, varies: bool
) -> np.ndarray:
    """Habits that cost nothing differ by provider, and some are those of slow providers."""
    leaning = rng.normal(size=(len(providers), len(markers))) * varies
    slowness = (providers.pace / providers.pace.std()).to_numpy()[:, None]
    leaning = np.where(markers.follows == "pace", 0.8 * slowness + 0.6 * leaning, leaning)
    rates = markers.rate.to_numpy()
    habits = expit(logit(rates.clip(max=0.99)) + 1.4 * leaning)
    rates = np.where(markers.role.isin(["habit", "coding_habit"]), habits, rates)
    return np.where((markers.role == "lagged") & varies, np.where(leaning > 0, 0.82, 0.08), rates)


def draw_item_habits(
    rng: np.random.Generator, providers: pd.DataFrame, items: pd.DataFrame, varies: bool
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Shares, counts and prices, by habits.txt."""
    typical = items.share.to_numpy()
    shares = np.tile(typical, (len(providers), 1))
    counts, prices = np.ones(shares.shape), np.ones(shares.shape)
    for habit in catalog.read("habits").query("spread > 0").itertuples():
        at, spread = targeted(items, habit.targets), habit.spread * varies
        leaning = np.column_stack([leanings(rng, providers, habit.owner) for _ in at])
        if habit.lever == "use":
            shares[:, at] = expit(logit(typical[at]) + spread * leaning)
        elif habit.lever == "quantity":
            counts[:, at] = np.exp(spread * leaning - spread**2 / 2)
        elif habit.lever == "product":
            # Two members lean opposite ways, or three facilities might draw the same mix.
            leaning = leaning[:, :1] * [0.7, -0.7] if len(at) == 2 else leaning
            mix = softmax(np.log(typical[at]) + spread * leaning, axis=1)
            shares[:, at] = typical[at].sum() * mix
        else:
            buys = (
                providers.has_cath_lab.to_numpy()[:, None] | (items.note != "cath").to_numpy()[at]
            )
            prices[:, at] += spread * (leaning == leaning[buys].max())
    return shares, counts, prices
