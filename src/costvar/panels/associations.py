"""Search one panel, test what is found, and describe it."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from costvar.panels.confirmation import LEVEL, Test, confirm, rises
from costvar.panels.design import Design, design
from costvar.panels.finding import Finding, Search
from costvar.panels.panel import Array, Panel, group_reliability, observed_mean, zero_filled
from costvar.panels.scan import rough_scan, scan

DRAWS = {"scan": 119, "gamet": 79}
# A feature is its group's when this much of a group's mean is shared rather than chance.
SHARED = 0.8
FEWEST_TO_COMPARE = 12  # groups


@dataclass(frozen=True)
class Association:
    finding: Finding
    test: Test
    unit: str  # what was compared: "entity" or "group"
    is_high: Array  # by entity: 1, 0, or NaN when a feature or the change is missing
    sign: int  # +1 when the high entities are those whose outcome rises
    directions: tuple[str, ...]  # of each feature among the high entities
    are_alike: bool | None  # for a pair that matters only together: its two sides, among the high
    is_onset_only: bool

    @property
    def confirmed(self) -> bool:
        return self.test.p_value <= LEVEL

    @property
    def sensitivity(self) -> float:
        return self.test.recalls[self.sign < 0]

    @property
    def specificity(self) -> float:
        return self.test.recalls[self.sign > 0]

    @property
    def timing(self) -> str:
        if self.is_onset_only:
            return "onset only"
        return "identified" if self.finding.is_lag_clear else "lag uncertain"


def associations(panel: Panel, method: str, max_lag: int, seed: int) -> list[Association]:
    """The confirmed findings and then the rest, strongest first.

    What members of a group share is judged between groups, and the rest within them: otherwise
    a trend in a few large groups would count as evidence from every member.
    """
    views = {"entity": panel} | _between_groups(panel)
    found = []
    for unit, view in views.items():
        prepared = design(view, max_lag)
        search, repeated = _searches(method, seed)
        findings = search(prepared)
        tests = confirm(prepared, findings, repeated, DRAWS[method], seed)
        for finding, test in zip(findings, tests, strict=True):
            test = replace(test, p_value=min(test.p_value * len(views), 1.0))
            association = _described(view, prepared, finding, test, unit)
            if unit == "group":
                association = replace(association, is_high=association.is_high[panel.groups])
            found.append(association)
    found.sort(key=lambda each: (not each.confirmed, -each.finding.strength))
    outcomes = [each.finding.outcome for each in found]
    return [each for place, each in enumerate(found) if outcomes.index(outcomes[place]) == place]


def _searches(method: str, seed: int) -> tuple[Search, Search]:
    if method == "scan":
        return scan, rough_scan
    from costvar.panels.gamet import gamet  # pymoo is slow to import

    return partial(gamet, seed=seed), partial(gamet, seed=seed)


def _between_groups(panel: Panel) -> dict[str, Panel]:
    if not panel.is_grouped or panel.groups.max() + 1 < FEWEST_TO_COMPARE:
        return {}
    means = observed_mean(panel.features, axis=0)[0]
    if not (group_reliability(means, panel.groups).max(-1) > SHARED).any():
        return {}
    return {"group": panel.of_groups()}


def _described(
    panel: Panel, prepared: Design, finding: Finding, test: Test, unit: str
) -> Association:
    features = list(finding.features)
    rising = rises(finding, prepared, prepared)
    means = prepared.means[finding.dividing, features]
    gaps = zero_filled(observed_mean(means[:, rising == 1]) - observed_mean(means[:, rising == 0]))
    # In standard deviations; the features of a pair matter only together, and differ by less.
    leans = (np.sign(gaps) * (np.abs(gaps) > 0.35)).astype(int)[:, 0]
    is_pair = len(features) == 2 and not leans.any()
    sign = int(leans[leans != 0][0]) if leans.any() else _side_that_moved(panel, finding, rising)
    is_high = rising if sign > 0 else 1 - rising
    together = np.sign(means - prepared.cuts[finding.dividing, features, :1]).prod(axis=0)
    cells = panel.features[: max(finding.before, 1) + 1, features]
    is_constant = not (np.fmax.reduce(cells) > np.fmin.reduce(cells)).any()
    return Association(
        finding=replace(finding, dividing=finding.before) if is_constant else finding,
        test=test,
        unit=unit,
        is_high=is_high,
        sign=sign,
        directions=tuple(("mixed", "high", "low")[lean] for lean in sign * leans),
        are_alike=bool(np.nansum(together * (2 * is_high - 1)) > 0) if is_pair else None,
        is_onset_only=is_constant,
    )


def _side_that_moved(panel: Panel, finding: Finding, rising: Array) -> int:
    """+1 if the outcome changed more where the rule predicts a rise, and else -1."""
    before, after = np.split(panel.outcomes[:, finding.outcome], [finding.before + 1])
    change = observed_mean(after, axis=0) - observed_mean(before, axis=0)
    risers, rest = (abs(observed_mean(change[:, rising == side]).item()) for side in (1, 0))
    return -1 if rest > risers else 1
