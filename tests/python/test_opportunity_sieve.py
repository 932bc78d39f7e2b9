"""The sieve passes on every real habit, and little else."""

from types import SimpleNamespace

import numpy as np
import pytest

from costvar.opportunities.search import SIEVE
from costvar.opportunities.sieve import Sieve

STAYS, PROVIDERS = 20_000, 40


def passed(seed, log_ratios, sicker):
    """The share of 200 items that pass, when each provider has this habit and this case mix."""
    rng = np.random.default_rng(seed)
    provider, like = rng.integers(PROVIDERS, size=STAYS), rng.integers(30, size=STAYS)
    severity = rng.normal(sicker[provider])
    stays = SimpleNamespace(count=STAYS, like=like, provider=provider, facility=provider % 2)
    chance = 0.06 * np.exp(like / 30 + 0.4 * severity + log_ratios[provider])
    items = [SimpleNamespace(users=np.flatnonzero(rng.random(STAYS) < chance)) for _ in range(200)]
    return (Sieve(stays, severity[:, None]).p_values(items) <= SIEVE).mean()


@pytest.mark.parametrize("seed", [1, 2])
def test_sicker_patients_do_not_pass_for_a_habit_and_do_not_hide_one(seed):
    sicker = np.random.default_rng(seed).normal(0, 0.7, PROVIDERS)
    assert passed(seed, 0 * sicker, sicker) < 0.3
    # Here the two cancel, so that every provider's raw rate is the same.
    assert passed(seed, -0.4 * sicker, sicker) > 0.98


def test_a_facilitys_habit_passes():
    assert passed(3, 0.4 * (np.arange(PROVIDERS) % 2), np.zeros(PROVIDERS)) > 0.98
