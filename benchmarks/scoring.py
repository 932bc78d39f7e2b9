"""Claimed practices against a simulator's truth file."""

from collections import defaultdict
from typing import Any

import pandas as pd

# The demo's lagged pathway shortens all of an adopter's stays. It is the panel search's to find.
NOT_A_PRACTICE = "MOBILITY_PATHWAY"


def score(claimed: pd.DataFrame, truth: list[dict[str, Any]]) -> dict[str, float]:
    """`claimed` has each practice's lever, money and set of codes, in order of rank.

    Found is the smaller of claimed and true. False is what is claimed beyond 1.5 times the truth.
    """
    real = [
        each for each in truth if each["true_money"] > 0 and NOT_A_PRACTICE not in each["codes"]
    ]
    true, rows, twice = pd.Series(0.0, claimed.index), [], 0
    for practice in real:
        same = claimed["codes"].map(set(practice["codes"]).intersection).map(bool)
        same &= (claimed["lever"] == "price") == (practice["lever"] == "price")
        # An item with two real practices has one row, which is the practice of that row's lever.
        twins = {each["lever"] for each in real if set(each["codes"]) & set(practice["codes"])}
        same &= (claimed["lever"] == practice["lever"]) | ~claimed["lever"].isin(twins)
        hits = claimed["money"][same & (claimed["money"] > 0)]
        twice += len(hits) > 1
        rows.append(hits.idxmax() if len(hits) else None)
        if len(hits):
            true[rows[-1]] += practice["true_money"]
    found, totals = defaultdict[str, float](float), defaultdict[str, float](float)
    for practice, row in zip(real, rows, strict=True):
        share = 0 if row is None else min(claimed["money"][row] / true[row], 1)
        kinds = {"hospital_wide", "through_days"}.intersection(practice["tags"])
        for kind in ["found", practice["lever"], practice["owner"], *sorted(kinds)]:
            found[kind] += share * practice["true_money"]
            totals[kind] += practice["true_money"]
    money = claimed["money"].sum()
    return {kind: found[kind] / totals[kind] for kind in totals} | {
        "false": (claimed["money"] - 1.5 * true).clip(lower=0).sum() / max(money, 1),
        "real_in_top_30": (true[claimed["money"] > 0].head(30) > 0).sum(),
        "in_two_rows": twice,
        "claimed": money,
        "true_of_listed": true.sum(),
    }
