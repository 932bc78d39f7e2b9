"""What every search reads: feature means by dividing period and outcome changes by onset.

Nothing here relates a feature to a later change, so one design serves the search, the hold-out and
the permutations alike.
"""

from dataclasses import dataclass, replace

import numpy as np

from costvar.panels.panel import (
    Array,
    Panel,
    group_pull,
    observed_mean,
    ratio,
    running_means,
    standardised,
    within_groups,
    zero_filled,
)

CUT_QUANTILES = np.array([0.5, 0.15, 0.85, 0.3, 0.7, 0.07, 0.93])
FEWEST_ENTITIES = 8
CLEAR = 4.0  # standard errors


@dataclass(frozen=True)
class Design:
    """Arrays are indexed by period, variable and entity.

    A feature's period is the dividing period. A change's is the last unchanged one, `before`,
    which is the dividing period plus the lag.
    """

    means: Array  # standardised; NaN for an entity with no cell yet
    cuts: Array  # candidate thresholds of each mean, along the last axis; the median comes first
    levels: Array  # outcomes less each period's common level, in their own units
    changes: Array  # in the outcomes' own units; NaN without a cell on both sides
    raw: Array  # changes as searched: less the group's trend, tails pulled in, standardised
    pull: Array  # the share of the group's mean change that `raw` leaves out
    history: Array  # summaries of the outcome up to `before`, along the third axis
    adjusted: Array  # `raw` less what `history` predicts
    echoing: Array  # the features that move with some outcome within a period
    echo_slopes: Array  # by outcome and echoing feature
    echo_changes: Array  # the echoing features' own changes
    timings: Array  # true at [dividing, before] when the lag between them is allowed
    groups: Array

    def of_entities(self, chosen: Array) -> "Design":
        """The design of the entities marked true."""
        names: tuple[str, ...] = (
            "means",
            "levels",
            "changes",
            "raw",
            "pull",
            "history",
            "adjusted",
        )
        names += ("echo_changes", "groups")
        return replace(self, **{n: np.compress(chosen, getattr(self, n), axis=-1) for n in names})

    def with_signs(self, signs: Array) -> "Design":
        """The design with the outcomes of some entities mirrored."""
        names = ("levels", "changes", "raw", "adjusted", "echo_changes")
        return replace(self, **{name: getattr(self, name) * signs for name in names})


def design(panel: Panel, max_lag: int) -> Design:
    """Prepare a panel for searching."""
    means = np.stack(
        [standardised(mean).astype(np.float32) for mean in running_means(panel.features[:-1])]
    )
    levels = _less_period_levels(panel.outcomes)
    changes = _changes(levels)
    # Rounding leaves a trace of change in an outcome that has none, which scaling would inflate.
    changes[np.abs(changes) < 1e-12 * np.sqrt(observed_mean(panel.outcomes[1:] ** 2))] = 0
    pull = group_pull(changes, panel.groups) if panel.is_grouped else np.zeros_like(changes)
    raw = as_searched(changes, pull, panel.groups)
    history = _history(levels[:-1], ~np.isnan(raw))
    slopes = _echo_slopes(panel.features, levels)
    echoing = np.flatnonzero(slopes.any(0))
    lags = panel.times[None, :-1] - panel.times[:-1, None]
    return Design(
        means=means,
        cuts=_cuts(means),
        levels=levels,
        changes=changes,
        raw=raw,
        pull=pull,
        history=history,
        adjusted=_residuals(raw, history, pull, panel.groups),
        echoing=echoing,
        echo_slopes=slopes[:, echoing],
        echo_changes=_changes(_less_period_levels(panel.features[:, echoing])),
        timings=(lags >= 0) & (lags <= max_lag),
        groups=panel.groups,
    )


def as_searched(changes: Array, pull: Array, groups: Array) -> Array:
    """Changes less their group's trend, with the tails pulled in, and standardised."""
    return standardised(_tails_pulled_in(within_groups(changes, pull, groups))).astype(np.float32)


def _less_period_levels(outcomes: Array) -> Array:
    """Remove what all entities share, or a common trend would pass for change in a late joiner."""
    levels = outcomes - observed_mean(outcomes)
    for _ in range(8 if np.isnan(outcomes).any() else 0):
        levels = levels - observed_mean(levels - observed_mean(levels, axis=0))
    return levels


def _changes(levels: Array) -> Array:
    return running_means(levels[:0:-1])[::-1] - running_means(levels[:-1])


def _echo_slopes(features: Array, levels: Array) -> Array:
    """Each outcome's slope on each feature, between first differences; 0 unless it is clear."""
    products, squares, noise = np.zeros((3, levels.shape[1], features.shape[1]))
    for period in range(1, len(levels)):
        moves, steps = features[period] - features[period - 1], levels[period] - levels[period - 1]
        moves, known = zero_filled(moves - observed_mean(moves)), ~np.isnan(steps)
        steps, moved = zero_filled(steps), (moves**2).T
        products += steps @ moves.T
        squares += known @ moved
        noise += steps**2 @ moved
    return ratio(products * (products**2 > CLEAR**2 * noise), squares, 0)


def _order_statistics(values: Array, shares: Array) -> Array:
    last = np.maximum((~np.isnan(values)).sum(-1, keepdims=True) - 1, 0)
    return np.take_along_axis(np.sort(values), (last * shares + 0.499).astype(int), axis=-1)


def _tails_pulled_in(changes: Array) -> Array:
    share = min(max(0.01, 2 / changes.shape[-1]), 0.1)
    limits = _order_statistics(changes, np.array([share, 1 - share]))
    return np.clip(changes, limits[..., :1], limits[..., 1:])


def _cuts(means: Array) -> Array:
    """Thresholds at fixed quantiles. Ties, as in 0/1 features, go where they leave a split."""
    quantiles = _order_statistics(means, np.append(CUT_QUANTILES, 1))
    cuts, top = quantiles[..., :-1], quantiles[..., -1:]
    ties_go_up = cuts >= top
    ties_go_up[..., 0] |= (means > cuts[..., :1]).sum(-1) < (means < cuts[..., :1]).sum(-1) * 0.6
    return zero_filled(cuts + np.where(ties_go_up, -1e-5, 1e-5).astype(np.float32))


def _history(levels: Array, known: Array) -> Array:
    """The baseline, a bend in it, its slope, and its first and latest values.

    The mean alone is not enough when noise persists from period to period: a feature that tracks
    the early part of the baseline would still predict the change.
    """
    baselines, first, latest = running_means(levels), levels.copy(), levels.copy()
    for period in range(1, len(levels)):
        first[period] = np.where(np.isnan(first[period - 1]), levels[period], first[period - 1])
        latest[period] = np.where(np.isnan(levels[period]), latest[period - 1], levels[period])
    scale = ratio(np.ones(1), np.sqrt(observed_mean(baselines**2)), 0)
    bend = np.tanh(2 * scale * baselines)
    parts = [part * scale for part in (baselines, running_means(baselines), first, latest)]
    history = np.stack([*parts, bend], axis=2, dtype=np.float32)
    return np.where(known[:, :, None], history, 0)


def _residuals(raw: Array, history: Array, pull: Array, groups: Array) -> Array:
    known = ~np.isnan(raw)[:, :, None]
    history = within_groups(history, pull[:, :, None], groups) * known
    count = np.maximum(known.sum(-1, keepdims=True, dtype=np.float32), 1)
    centred = (history - history.sum(-1, keepdims=True) / count) * known
    gram = centred @ centred.swapaxes(-1, -2) + 1e-4 * count * np.eye(history.shape[2])
    slopes = np.linalg.solve(gram, centred @ zero_filled(raw)[..., None]).astype(np.float32)
    return raw - (slopes.swapaxes(-1, -2) @ centred)[:, :, 0]
