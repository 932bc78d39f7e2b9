"""Any search finds something. A finding is confirmed only by evidence that the search lacked."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr, stdtrit

from costvar.panels.design import FEWEST_ENTITIES, Design
from costvar.panels.finding import Finding, Search
from costvar.panels.panel import Array, group_pull, group_sums, observed_mean, ratio, within_groups
from costvar.panels.responses import best_split

LEVEL = 0.025
FEWEST_GROUPS = 9
LARGE_PANEL = 130  # From this many entities, a third can be held out.
# How the level is shared among the thirds held out in turn, and among the findings of each search.
THIRD_SHARES = (0.6, 0.2, 0.2)
FINDING_SHARES = (0.8, 0.15, 0.05)
PATIENCE = 5  # Permuting stops when chance has matched the best finding this often.


@dataclass(frozen=True)
class Slope:
    estimate: float = np.nan
    error: float = np.nan
    degrees: int = 1

    @property
    def p_value(self) -> float:
        """One-sided: the search fixed the direction."""
        if np.isnan(self.error):
            return 1.0
        return float(stdtr(self.degrees, -self.estimate / max(self.error, 1e-9)))

    @property
    def margin(self) -> float:
        return float(stdtrit(self.degrees, 0.975) * self.error)


@dataclass(frozen=True)
class Test:
    """How a finding fared. `p_value` allows for the search and for the other findings."""

    method: str
    p_value: float
    effect: Slope  # change where the rule predicts a rise, less change elsewhere
    recalls: tuple[float, float]  # the shares of the risers, and of the rest, that it sorts rightly
    is_effect_held_out: bool


def confirm(
    design: Design, findings: list[Finding], search: Search, draws: int, seed: int
) -> list[Test]:
    """Test each finding by a hold-out or, in a small panel, by permutation."""
    rng = np.random.default_rng(seed)
    reasons = [_why_untested(finding, design) for finding in findings]
    worthy = [finding for finding, reason in zip(findings, reasons, strict=True) if not reason]
    if len(design.groups) < LARGE_PANEL:
        tests = _permuted(design, worthy, search, draws, rng)
    else:
        tests = _held_out(design, worthy, search, rng)
    return [
        _measured(reason, 1.0, finding, design, design) if reason else tests.pop(0)
        for finding, reason in zip(findings, reasons, strict=True)
    ]


def _why_untested(finding: Finding, design: Design) -> str | None:
    if design.groups.max() + 1 < FEWEST_GROUPS:
        return "too few groups to test"
    if finding.strength <= 0:
        return "too weak to test"
    # A gap that merely closes looks the same whether or not anything was done about it.
    score, at = scores(finding, design)[None], (finding.before, finding.outcome)
    later = observed_mean(design.levels[finding.before + 1 :, finding.outcome], axis=0)[0]
    gap, change = (slope(each, score, design.groups) for each in (later, design.changes[at]))
    if abs(gap.estimate) < min(change.estimate / 2, 1.5 * gap.margin):
        return "regression to the mean"
    return None


def scores(finding: Finding, design: Design) -> Array:
    """Each entity's score; NaN if it lacks one of the features or the change."""
    means = design.means[finding.dividing]
    needed = np.vstack([means[list(finding.features)], design.raw[finding.before, finding.outcome]])
    return np.where(np.isnan(needed).any(0), np.nan, finding.score(means))


def rises(finding: Finding, fitted_on: Design, design: Design) -> Array:
    """1 for the entities whose outcome the finding expects to rise against the rest, else 0."""
    fitted, score = scores(finding, fitted_on), scores(finding, design)
    known = ~np.isnan(fitted)
    if known.sum() < 2:
        return np.full_like(score, np.nan)
    split = best_split(fitted[known], fitted_on.changes[finding.before, finding.outcome, known])
    return np.where(np.isnan(score), np.nan, score > split)


def _held_out(
    design: Design, findings: list[Finding], search: Search, rng: np.random.Generator
) -> list[Test]:
    """Search again without a third of the groups, and test on them what that search finds.

    A finding that fails gets the other thirds in turn, at a stricter level.
    """
    thirds = rng.permutation(design.groups.max() + 1)[design.groups] % 3
    tests = [_measured("hold-out", 1.0, finding, design, design) for finding in findings]
    for third, third_share in enumerate(THIRD_SHARES):
        pending = [number for number, test in enumerate(tests) if test.p_value > LEVEL / 2]
        if not pending:
            break
        seen, unseen = design.of_entities(thirds != third), design.of_entities(thirds == third)
        for witness, share in zip(search(seen), FINDING_SHARES, strict=False):
            for number in (n for n in pending if witness.agrees_with(findings[n])):
                p_value = min(_p_value(witness, unseen) / (third_share * share), 1.0)
                if p_value <= tests[number].p_value:
                    tests[number] = _measured("hold-out", p_value, witness, seen, unseen)
    return tests


def _p_value(finding: Finding, design: Design) -> float:
    """The worse of the raw and the adjusted test.

    A feature that tracks the baseline's noise predicts only the raw change; one that tracks the
    entity's lasting level predicts only the adjusted change. A real effect predicts both.
    """
    score, at = scores(finding, design), (finding.before, finding.outcome)
    raw = slope(design.changes[at], score[None], design.groups)
    adjusted = slope(design.changes[at], np.vstack([score, design.history[at]]), design.groups)
    return max(raw.p_value, adjusted.p_value)


def _measured(
    method: str, p_value: float, finding: Finding, fitted_on: Design, design: Design
) -> Test:
    change = design.changes[finding.before, finding.outcome]
    rising = rises(finding, fitted_on, design)
    effect = slope(change, rising[None], design.groups)
    return Test(method, p_value, effect, _recalls(change, rising), fitted_on is not design)


def _recalls(change: Array, rising: Array) -> tuple[float, float]:
    """An entity rose if its change is past halfway between the two sides' mean changes.

    The median would not do: half would always rise, and a true rule that few meet would miss most.
    """
    sides = np.stack([rising == 1, rising == 0])
    halfway = observed_mean(np.where(sides, change, np.nan)).mean()
    classes = np.stack([change > halfway, change <= halfway]) & sides.any(0)
    risers, rest = ratio((sides & classes).sum(-1), classes.sum(-1))
    return float(risers), float(rest)


def _permuted(
    design: Design, findings: list[Finding], search: Search, draws: int, rng: np.random.Generator
) -> list[Test]:
    """Repeat the whole search with the outcomes of a random half of the groups mirrored.

    Mirroring keeps each entity's own noise level beside its features. Shuffling would not, and
    would then confirm that small providers are extreme in everything.
    """
    strengths = np.array([finding.strength for finding in findings])
    matched, drawn = np.zeros(len(findings)), 0
    while findings and drawn < draws and matched.min() < PATIENCE:
        signs = rng.choice(np.array([-1, 1], np.float32), design.groups.max() + 1)[design.groups]
        by_chance = [finding.strength for finding in search(design.with_signs(signs))]
        matched += max(by_chance, default=-np.inf) >= strengths - 1e-3
        drawn += 1
    return [
        _measured("permutation", (count + 1) / (drawn + 1), finding, design, design)
        for finding, count in zip(findings, matched, strict=True)
    ]


def slope(change: Array, predictors: Array, groups: Array) -> Slope:
    """The first predictor's coefficient, with a random effect and a jackknife error by group."""
    known = ~np.isnan(change) & ~np.isnan(predictors[0])
    groups = np.unique(groups[known], return_inverse=True)[1]
    count = len(np.unique(groups))
    if known.sum() < FEWEST_ENTITIES or count < 3 or np.ptp(predictors[0, known]) == 0:
        return Slope()
    y = change[known].astype(float)
    x = np.vstack([predictors[:, known], np.ones(len(y))])
    x[:-1] -= x[:-1].mean(-1, keepdims=True)
    if count < len(y):
        pull = group_pull(y - np.linalg.lstsq(x.T, y)[0] @ x, groups)
        y, x = within_groups(y, pull, groups), within_groups(x, pull, groups)
    grams, moments = group_sums(x[:, None] * x, groups).T, group_sums(x * y, groups).T
    gram = grams.sum(0) + np.diag(1e-9 * np.diag(grams.sum(0)) + 1e-12)
    estimate = np.linalg.solve(gram, moments.sum(0))[0]
    without = np.linalg.solve(gram - grams, (moments.sum(0) - moments)[..., None])[:, 0, 0]
    error = np.sqrt((count - 1) / count * ((without - estimate) ** 2).sum())
    return Slope(float(estimate), float(error), count - 1)
