"""Simulated panels of hospitals or physicians, written without sight of the method they test.

`draw(kind, seed)` returns a `Panel` and its `Planted` association for a kind in `KINDS`, or a
`Panel` and None for a kind in `NULL_KINDS`. Missing cells are NaN. A seed fixes the panel.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from costvar.panels.panel import Panel


@dataclass(frozen=True)
class Planted:
    """Features whose means up to `dividing` decide how `outcome` changes from `onset` on."""

    features: frozenset[int]
    outcome: int
    dividing: int  # zero-based: the last period whose features count
    onset: int  # zero-based: the first period in which the outcome has changed


@dataclass(frozen=True)
class _Kind:
    entities: tuple[int, int]  # fewest and most
    causes: tuple[int, int] = (0, 0)
    response: Callable[[np.ndarray], np.ndarray] | None = None  # of means[cause, entity]
    traits: str = ""


def _standard(x: np.ndarray) -> np.ndarray:
    return (x - x.mean(-1, keepdims=True)) / np.maximum(x.std(-1, keepdims=True), 1e-12)


def _high(means: np.ndarray, share: float = 0.5) -> np.ndarray:
    return means > np.quantile(means, 1 - share, axis=1, keepdims=True)


_KINDS = {
    "dose_response": _Kind((80, 400), (1, 4), lambda m: _standard(m).sum(0), "trends"),
    "saturation": _Kind((100, 500), (1, 2), lambda m: (m / (m + 3)).sum(0), "counts rates"),
    "adoption": _Kind((60, 300), (1, 1), lambda m: m[0], "binary gradual trends"),
    "k_of_n": _Kind((300, 700), (4, 6), lambda m: (m > 0.5).mean(0) >= 0.6, "binary"),
    "all_of": _Kind((200, 700), (2, 4), lambda m: _high(m, 0.7).min(0), "mixed missing"),
    "any_of": _Kind((150, 600), (2, 4), lambda m: _high(m, 0.2).max(0), "skewed rates"),
    "modification": _Kind((150, 600), (2, 2), lambda m: _standard(m[0]) * _high(m)[1], "heavy"),
    "interaction": _Kind((200, 700), (2, 2), lambda m: _high(m).sum(0) == 1),
    "correlated": _Kind((150, 600), (2, 3), lambda m: _standard(m).sum(0), "blocks levels"),
    "u_shape": _Kind((100, 500), (1, 1), lambda m: abs(_standard(m[0])), "gradual missing heavy"),
    "null_levels": _Kind((60, 700), traits="blocks levels trends"),
    "null_rates": _Kind((60, 700), traits="counts rates levels"),
    "null_ragged": _Kind((60, 700), traits="mixed heavy missing trends"),
}
KINDS = tuple(name for name, kind in _KINDS.items() if kind.response)
NULL_KINDS = tuple(name for name in _KINDS if name not in KINDS)


def _series(rng: np.random.Generator, shape: tuple[int, ...], memory: float) -> np.ndarray:
    """Stationary AR(1) series of unit variance along the first axis."""
    x = rng.normal(size=shape)
    for period in range(1, len(x)):
        x[period] = memory * x[period - 1] + np.sqrt(1 - memory**2) * x[period]
    return x


def draw(kind: str, seed: int) -> tuple[Panel, Planted | None]:
    """One panel of the kind, and what was planted in it."""
    spec, rng = _KINDS[kind], np.random.default_rng([seed, *kind.encode()])
    traits = spec.traits.split()
    n, p, q, t = (
        int(rng.integers(a, b + 1)) for a, b in (spec.entities, (10, 80), (4, 15), (8, 14))
    )
    size, stable = rng.normal(size=n), rng.normal(size=(p, n))
    stable = _standard(stable + rng.uniform(-0.3, 0.5, (p, 1)) * size)
    x = 0.75 * stable + 0.66 * _series(rng, (t, p, n), rng.uniform(0.3, 0.8))
    if "blocks" in traits:
        x = 0.6 * x + 0.8 * _series(rng, (t, p // 4, n), 0.9)[:, rng.integers(p // 4, size=p)]
    forms = np.array(["plain", "binary", "counts", "skewed"])
    form = (
        rng.choice(forms, p)
        if "mixed" in traits
        else np.full(p, next((f for f in forms if f in traits), "plain"))
    )
    drift = np.linspace(-0.5, 0.5, t)[:, None, None]
    x += drift * rng.uniform(0, 1, (p, 1))
    x[:, form == "binary"] = x[:, form == "binary"] > -0.2
    x[:, form == "counts"] = rng.poisson(3 * np.exp(0.9 * x[:, form == "counts"]))
    x[:, form == "skewed"] = np.exp(x[:, form == "skewed"])

    level = rng.normal(size=(q, n))
    if "levels" in traits:  # what an entity is sets where its outcomes lie, but not how they move
        level = 0.6 * level + 0.6 * stable[rng.integers(p, size=q)] + 0.5 * size
    memory = rng.uniform(0, 0.5)
    noise = 0.9 * _series(rng, (t, q, n), memory) + 0.44 * _series(rng, (t, 1, n), memory)
    if "heavy" in traits:
        noise *= np.sqrt(2 / rng.chisquare(4, noise.shape))
    y = 1.5 * level + rng.normal(0, 0.2, (t, q, 1))
    if "trends" in traits:
        y += drift * (rng.normal(0, 2, (q, 1)) + rng.normal(0, 1, (q, n)))

    def observe(mean: np.ndarray) -> np.ndarray:
        if "rates" not in traits:
            return mean + noise
        cases = np.ceil(10 + 250 * np.exp(0.9 * size)).astype(int)
        return rng.binomial(cases, np.clip(0.25 + 0.025 * (mean + 0.4 * noise), 0, 1)) / cases

    planted = None
    if spec.response:
        causes = rng.choice(p, rng.integers(spec.causes[0], spec.causes[1] + 1), replace=False)
        lag, outcome = int(rng.integers(4)), int(rng.integers(q))
        dividing = int(rng.integers(2, t - 2 - lag))
        onset = dividing + lag + 1
        response = _standard(1.0 * spec.response(x[: dividing + 1, causes].mean(0)))
        ramp = np.minimum(np.arange(1, t - onset + 1) / (3 if "gradual" in traits else 1), 1)
        # Sized so that a test told the whole answer sees about z standard errors.
        z = rng.uniform(5, 9) + 1.5 * (len(causes) - 1)
        unplanted = observe(y)[:, outcome] / (0.025 if "rates" in traits else 1)
        spread = (unplanted[onset:].mean(0) - unplanted[:onset].mean(0)).std()
        effect = rng.choice([-1, 1]) * z * spread / np.sqrt(n) / ramp.mean()
        y[onset:, outcome] += effect * ramp[:, None] * response
        planted = Planted(frozenset(causes.tolist()), outcome, dividing, onset)
    y = observe(y)
    if "missing" in traits:  # stray cells, and entities that joined late
        absent = np.arange(t)[:, None, None] < rng.choice(3, n, p=[0.85, 0.1, 0.05])
        for values in (x, y):
            values[absent | (rng.random(values.shape) < 0.08)] = np.nan
    return Panel(features=x, outcomes=y, times=np.arange(t), groups=np.arange(n)), planted
