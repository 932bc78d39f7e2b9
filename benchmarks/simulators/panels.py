"""Synthetic panels with a known answer, for tests and benchmarks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from costvar.panels.panel import Array, Panel

RuleName = Literal["additive", "threshold", "and", "xor", "none"]


@dataclass(frozen=True)
class Problem:
    """What to plant, and in what surroundings."""

    rule: RuleName
    entities: int
    features: int
    true_features: int
    label_noise: float = 0.0
    periods: int = 10
    outcomes: int = 18
    effect: float = 2.5  # in standard deviations of one period's noise
    proportional: bool = False  # to the rule's score, and not a step for those who meet it
    lasting_share: float = 0.5  # of a feature's variance; 1 makes features constant
    binary_share: float = 0.2
    skewed_share: float = 0.2
    off_median: bool = False
    carry_over: float = 0.0  # of an outcome's noise from one period to the next
    missing_share: float = 0.03
    shifting_outcomes: int = 4  # that change in some entities, for no reason that the panel holds
    tracking_features: int = 0  # that follow an outcome, and so regress to the mean
    groups: int = 0  # that share features and trends
    group_share: float = 0.5  # of a feature's variance


@dataclass(frozen=True)
class Truth:
    features: frozenset[int]
    outcome: int
    dividing: int
    lag: int


PROBLEMS = (
    Problem("additive", 200, 50, 2),
    Problem("additive", 300, 60, 3, 0.05),
    Problem("additive", 400, 80, 4, 0.10),
    Problem("additive", 600, 100, 6, proportional=True),
    Problem("additive", 800, 100, 8, 0.05),
    Problem("threshold", 200, 50, 3),
    Problem("threshold", 400, 75, 4, 0.05, off_median=True),
    Problem("threshold", 600, 100, 5, 0.10),
    Problem("threshold", 800, 100, 7, 0.05),
    Problem("and", 200, 50, 2, 0.10),
    Problem("and", 500, 75, 4, 0.05),
    Problem("and", 800, 100, 8, off_median=True),
    Problem("xor", 200, 50, 2, 0.10),
    Problem("xor", 500, 75, 4, 0.05),
    Problem("xor", 800, 100, 8, proportional=True),
)


def generate(problem: Problem, seed: int) -> tuple[Panel, Truth]:
    """One panel of the problem, with the outcome, features and timing drawn at random."""
    rng = np.random.default_rng(seed)
    entities = np.arange(problem.entities)
    groups = entities % (problem.groups or problem.entities)
    lag = int(rng.integers(4))
    dividing = int(rng.integers(1, problem.periods - lag - 2))
    shuffled = rng.permutation(problem.features)
    true, outcome = shuffled[: problem.true_features], int(rng.integers(problem.outcomes))
    features, outcomes = _features(problem, groups, rng), _outcomes(problem, groups, outcome, rng)
    if problem.rule != "none":
        response = _response(problem, features[: dividing + 1, true].mean(0), rng)
        outcomes[dividing + lag + 1 :, outcome] += rng.choice([-1, 1]) * problem.effect * response
    for number, feature in enumerate(shuffled[::-1][: problem.tracking_features]):
        tracked = outcomes[:, (outcome + number) % problem.outcomes]
        follower = tracked + 0.3 * rng.normal(size=tracked.shape)
        features[:, feature] = follower > 0.7 if number % 2 else follower
    for values in (features, outcomes):
        values += rng.normal(0, 5, (values.shape[1], 1))
        values *= 10 ** rng.uniform(-2, 4, (values.shape[1], 1))
        values[rng.random(values.shape) < problem.missing_share] = np.nan
    panel = Panel(features, outcomes, np.arange(problem.periods), groups)
    return panel, Truth(frozenset(true.tolist()), outcome, dividing, lag)


def as_input(panel: Panel, panel_id: str, periods: Sequence[str]) -> pd.DataFrame:
    """The panel as rows of the input table. Its variables are f0, f1, ... and o0, o1, ..."""
    cube = np.concatenate([panel.features, panel.outcomes], axis=1)
    features, outcomes = panel.features.shape[1], panel.outcomes.shape[1]
    period, variable, entity = np.nonzero(~np.isnan(cube))
    names = [f"f{n}" for n in range(features)] + [f"o{n}" for n in range(outcomes)]
    return pd.DataFrame(
        {
            "panel_id": panel_id,
            "group_id": pd.array(
                panel.groups if panel.is_grouped else [None] * cube.shape[2], "str"
            )[entity],
            "entity_id": pd.array([f"e{n}" for n in range(cube.shape[2])], "str")[entity],
            "period": pd.array(list(periods), "str")[period],
            "variable": pd.array(names, "str")[variable],
            "role": pd.array(["feature"] * features + ["outcome"] * outcomes, "str")[variable],
            "value": cube[period, variable, entity],
        }
    )


def _features(problem: Problem, groups: Array, rng: np.random.Generator) -> Array:
    shape = (problem.periods, problem.features, problem.entities)
    values = _mixed(rng.normal(size=shape[1:]), rng.normal(size=shape), problem.lasting_share)
    if problem.groups:
        shared = _mixed(rng.normal(size=shape[1:]), rng.normal(size=shape), problem.lasting_share)
        values = _mixed(shared[..., groups], values, problem.group_share)
    kind = rng.random(problem.features)
    binary, skewed = kind < problem.binary_share, kind > 1 - problem.skewed_share
    values[:, binary] = values[:, binary] > rng.uniform(-0.5, 0.5, (binary.sum(), 1))
    values[:, skewed] = np.exp(0.7 * values[:, skewed])
    return values


def _mixed(first: Array, second: Array, share: float) -> Array:
    return np.sqrt(share) * first + np.sqrt(1 - share) * second


def _outcomes(problem: Problem, groups: Array, target: int, rng: np.random.Generator) -> Array:
    shape = (problem.periods, problem.outcomes, problem.entities)
    values = rng.normal(size=shape)
    for period in range(1, problem.periods):
        values[period] = _mixed(values[period - 1], values[period], problem.carry_over**2)
    time = np.arange(problem.periods)[:, None, None]
    values += rng.normal(size=shape[1:]) + time * rng.normal(0, 0.1, (problem.outcomes, 1))
    if problem.groups:
        values += time * rng.normal(0, 0.25, shape[1:])[:, groups]
    others = np.delete(np.arange(problem.outcomes), target)
    for outcome in rng.permutation(others)[: problem.shifting_outcomes]:
        onset = rng.integers(2, problem.periods - 1)
        values[onset:, outcome] += problem.effect * (rng.random(problem.entities) < 0.5)
    return values


def _response(problem: Problem, means: Array, rng: np.random.Generator) -> Array:
    """Each entity's change, as a multiple of the effect."""
    count = len(means)
    means = means * rng.choice([-1, 1], (count, 1))
    if problem.rule == "additive":
        score = rng.uniform(0.7, 1.3, count) / means.std(1) @ means
    elif problem.rule == "xor":
        above = _above(means, np.full(count, 0.5))
        score = (above[0::2] ^ above[1::2]).sum(0)
    elif problem.rule == "threshold":
        score = _above(means, rng.uniform(0.3, 0.7, count) if problem.off_median else 0.5).sum(0)
    else:
        share = max(0.5, (0.35 if problem.off_median else 0.12) ** (1 / count))
        score = _above(means, share).all(0)
    noisy = rng.random(problem.entities) < problem.label_noise
    if problem.proportional:
        return np.where(noisy, rng.permutation(score), score) / (2 * score.std())
    return (score if problem.rule == "and" else _above(score[None], 0.5)[0]) ^ noisy


def _above(values: Array, shares: Array | float) -> Array:
    """The split of each row that puts closest to a given share of the entities above it."""
    rows = []
    for row, share in zip(values, np.broadcast_to(shares, len(values)), strict=True):
        distinct, counts = np.unique(row, return_counts=True)
        best = np.abs(1 - np.cumsum(counts)[:-1] / len(row) - share).argmin()
        rows.append(row > distinct[best])
    return np.array(rows)
