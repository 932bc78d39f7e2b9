"""Expected cost, against means that are known by construction."""

import numpy as np
import pandas as pd
import pytest

from costed_stays import hospital
from costvar.intervals import expected


def predicted(source):
    stays = source.read()
    return expected.predict(*expected.fit(stays, seed=1), stays)


def test_expected_cost_is_the_mean_and_adds_up_in_each_family():
    source = hospital(12_000)
    stays, found = source.stays, predicted(source)
    truth = np.exp(stays["centre"] + stays["spread"] ** 2 / 2)
    assert np.median(np.abs(found["cost"] / truth - 1)) < 0.08
    for outcome in "cost", "days":
        assert found[outcome].sum() == pytest.approx(stays[outcome].sum(), rel=0.01)
    ratios = (
        found["cost"].groupby(stays["family_id"]).sum() / stays.groupby("family_id")["cost"].sum()
    )
    assert (ratios[stays["family_id"].value_counts() >= 200] - 1).abs().max() < 0.03


def test_sending_a_test_does_not_make_a_stay_expected_to_cost_more():
    source = hospital(8000)
    is_sent = pd.Series(np.random.default_rng(1).random(8000) < 0.5)
    values = source.values
    values = values[(values["feature_id"] != 1) | is_sent.to_numpy()[values["stay_id"] - 1]]
    costly_habit = source.with_cost(source.stays["cost"] * np.where(is_sent, 1.5, 1))
    found = predicted(costly_habit._replace(values=values))["cost"]
    typical = np.log(found).sub(source.stays["centre"]).groupby(is_sent).mean()
    assert abs(typical[True] - typical[False]) < 0.15 * np.log(1.5)


def test_unknown_lengths_of_stay_are_not_learnt_as_zero():
    source = hospital(3000)
    days = source.stays["days"]
    half, none = (source._replace(stays=source.stays.assign(days=d)) for d in (days[::2], np.nan))
    assert predicted(half)["days"].mean() == pytest.approx(days.mean(), rel=0.05)
    assert predicted(none)["days"].isna().all()
