"""The sieve passes on every real habit, and little else."""

from types import SimpleNamespace

import numpy as np
import pytest

from costvar.opportunities.search import SIEVE
from costvar.opportunities.sieve import Sieve

STAYS, PROVIDERS = 20_000, 40


def sieved(seed, log_ratios, sicker):
    """200 items, when each provider has this habit and this case mix."""
    rng = np.random.default_rng(seed)
    provider, like = rng.integers(PROVIDERS, size=STAYS), rng.integers(30, size=STAYS)
    severity = rng.normal(sicker[provider])
    stays = SimpleNamespace(count=STAYS, like=like, provider=provider, facility=provider % 2)
    stays.owner, stays.owners, stays.state = provider, PROVIDERS, severity[:, None]
    chance = 0.06 * np.exp(like / 30 + 0.4 * severity + log_ratios[provider])
    users = [np.flatnonzero(rng.random(STAYS) < chance) for _ in range(200)]
    return Sieve(stays, rng.normal(size=(STAYS, 1))).test(users)


def passed(*arguments):
    return (sieved(*arguments)[0] <= SIEVE).mean()


@pytest.mark.parametrize("seed", [1, 2])
def test_sicker_patients_do_not_pass_for_a_habit_and_do_not_hide_one(seed):
    sicker = np.random.default_rng(seed).normal(0, 0.7, PROVIDERS)
    assert passed(seed, 0 * sicker, sicker) < 0.3
    # Here the two cancel, so that every provider's raw rate is the same.
    assert passed(seed, -0.4 * sicker, sicker) > 0.98


def test_a_facilitys_habit_passes():
    assert passed(3, 0.4 * (np.arange(PROVIDERS) % 2), np.zeros(PROVIDERS)) > 0.98


def test_the_gauges_show_severity_that_the_record_misses():
    hidden = np.random.default_rng(4).normal(0, 0.2, PROVIDERS)
    score, precision = sieved(4, 0.4 * hidden, np.zeros(PROVIDERS))[1].sum(axis=2)
    np.testing.assert_allclose(score / precision, hidden - hidden.mean(), atol=0.12)
