"""`scan`: screen every outcome and timing, select terms on the best few, then sharpen the rule."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from costvar.panels.conjunctions import conjunction, relaxed
from costvar.panels.design import FEWEST_ENTITIES, Design
from costvar.panels.finding import MOST_FINDINGS, Finding
from costvar.panels.panel import Array, observed_mean, ratio, zero_filled
from costvar.panels.responses import proportional, switch
from costvar.panels.screen import screen
from costvar.panels.stepwise import SLACK, Rule, Setting, grown, least_squares, merit, pruned, recut
from costvar.panels.terms import Term, features_of, price

# In nats above the screen's background: worth a look, however strong another outcome is.
NOTABLE = 14.0


def rough_scan(design: Design) -> list[Finding]:
    """The least-squares half of the scan, which is what confirmation repeats."""
    return [_finding(rule, strength) for strength, rule in _rough_rules(design)]


def scan(design: Design) -> list[Finding]:
    """The best rule for each of the most promising outcomes, strongest first."""
    return [
        _sharpened(design, rule, strength) if n == 0 or strength > 0 else _finding(rule, strength)
        for n, (strength, rule) in enumerate(_rough_rules(design))
    ]


def _rough_rules(design: Design) -> list[tuple[float, Rule]]:
    evidence = screen(design)
    by_outcome = evidence.max((0, 1))
    if by_outcome.max() <= 0:
        return []
    standing = by_outcome - np.quantile(evidence[np.isfinite(evidence)], 0.25)
    rules = []
    for outcome in np.argsort(-by_outcome, kind="stable")[:MOST_FINDINGS].tolist():
        if standing[outcome] < min(standing.max() / 2, NOTABLE):
            break
        dividing, before = divmod(int(evidence[..., outcome].argmax()), len(evidence))
        rule = _selected(Setting(design, outcome, dividing, before))
        if rule.terms and (onset := _last_unchanged(design, rule)) != before:
            dividing = int(evidence[:, onset, outcome].argmax())
            setting = Setting(design, outcome, dividing, onset)
            other = max(_selected(setting), pruned(_moved(rule, setting)), key=_strength)
            rule = other if _strength(other) > _strength(rule) - 2 * SLACK else rule
        if rule.terms:
            rules.append((_strength(rule), rule))
    return sorted(rules, key=lambda pair: -pair[0])


def _selected(setting: Setting) -> Rule:
    path = grown(least_squares(setting), SLACK / 2)
    rule = pruned(max(path[1:] or path, key=merit))
    if rule.terms and _strength(rule) < 3 * SLACK:
        return max([rule, *conjunction(setting)], key=merit)
    return rule


def _strength(rule: Rule) -> float:
    """Net nats for the raw or the adjusted change, whichever has fewer."""
    if not rule.terms:
        return -np.inf
    setting, matrix = rule.setting, rule.matrix
    gain = min(
        proportional(matrix, change).likelihood - proportional(matrix[:1], change).likelihood
        for change in (setting.change, setting.adjusted)
    )
    agree = np.cov(rule.response.weights @ matrix, setting.adjusted)[0, 1] > 0
    choices = setting.design.raw[..., 0].size  # of outcome and onset
    return float(gain * agree - np.log(choices) - price(rule.terms, setting.medians))


def _last_unchanged(design: Design, rule: Rule) -> int:
    """Where one step best fits the rule's slope on the outcome, period by period."""
    outcome = rule.setting.outcome
    score = _finding(rule, 0).score(design.means[rule.setting.dividing])
    levels, score = design.levels[:, outcome], score - score.mean()
    after = np.cumsum(zero_filled(levels - observed_mean(levels, axis=0))[::-1] @ score)[-2::-1]
    cells = np.cumsum(~np.isnan(levels), axis=0)
    size = ratio(cells[:-1] * (cells[-1] - cells[:-1]), cells[-1], 0) @ score**2
    fit = ratio(after, np.sqrt(size), -np.inf)
    fit[(~np.isnan(design.raw[:, outcome])).sum(-1) < FEWEST_ENTITIES] = -np.inf
    return int(fit.argmax()) if np.isfinite(fit).any() else rule.setting.before


def _sharpened(design: Design, rough: Rule, strength: float) -> Finding:
    """The best of the proportional rule and the switches, at the best dividing period."""
    best = _best_shape(rough)
    outcome, before = rough.setting.outcome, rough.setting.before
    periods = set(np.flatnonzero(design.timings[:, before]).tolist()) - {rough.setting.dividing}
    moved = [_moved(best, Setting(design, outcome, period, before)) for period in sorted(periods)]
    rules, rival = [best, *moved], max(moved, key=merit, default=None)
    if rival and rival.merit > best.merit - SLACK:
        rules.append(_best_shape(least_squares(rival.setting, rival.terms)))
    best = max(rules, key=merit)
    close = {rule.setting.dividing for rule in rules if rule.merit > best.merit - SLACK}
    return replace(_finding(best, strength), is_lag_clear=len(close) == 1)


def _best_shape(rough: Rule) -> Rule:
    """The rule as it is, or as a switch on lines, on steps, on pairs or on an AND."""
    setting, rough = rough.setting, pruned(recut(rough))
    if np.ptp(setting.change) == 0:
        return rough
    starts = []
    shapes = [*_shapes(grown(rough, 2 * SLACK)[-1]), *(r.terms for r in conjunction(setting))]
    for terms in filter(None, shapes):
        matrix = setting.matrix(terms)
        starts.append(pruned(recut(Rule(setting, terms, matrix, switch(matrix, setting.change)))))
    leader = max(map(merit, [rough, *starts]))
    close = [_polished(start) for start in starts if start.merit > leader - 4 * SLACK]
    return max([rough, *close], key=merit)


def _shapes(rule: Rule) -> Iterator[tuple[Term, ...]]:
    """The rule's pairs alone, its features as all lines, and its features as all steps."""
    setting, features = rule.setting, features_of(rule.terms)
    yield tuple(term for term in rule.terms if len(term.cuts) == 2 and not term.wanted)
    yield tuple(Term((feature,)) for feature in features)
    cuts = {f: c for t in rule.terms[::-1] for f, c in zip(t.features, t.cuts, strict=False)}
    yield tuple(Term((f,), (cuts.get(f, float(setting.medians[f])),)) for f in features)


def _polished(rule: Rule) -> Rule:
    """Add terms, move cuts and drop terms, where that pays. An AND stays one term."""
    if rule.terms[0].wanted:
        return recut(relaxed(rule))
    path = grown(rule, SLACK)
    return max(pruned(recut(path[-1])), *path, key=merit)


def _moved(rule: Rule, setting: Setting) -> Rule:
    """The same terms, refitted at another timing."""
    return recut(replace(rule, setting=setting).refit(rule.terms, rule.response.weights))


def _finding(rule: Rule, strength: float) -> Finding:
    setting, terms, weights = rule.setting, rule.terms, rule.response.weights[1:]

    def score(means: Array) -> Array:
        return weights @ np.array([term.values(means) for term in terms])

    features = features_of([terms[i] for i in np.argsort(-rule.support, kind="stable")])
    return Finding(setting.outcome, setting.dividing, setting.before, features, strength, score)
