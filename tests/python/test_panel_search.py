"""The panel search, against planted effects, panels with none, and other libraries."""

from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import recall_score

from benchmarks.simulators.panels import PROBLEMS, Problem, generate
from costvar.panels.associations import associations
from costvar.panels.classifier import classifiers
from costvar.panels.confirmation import confirm, slope
from costvar.panels.design import design
from costvar.panels.gamet import gamet, gray_integers
from costvar.panels.panel import Panel
from costvar.panels.scan import rough_scan, scan

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

EASY = Problem("additive", 300, 12, 2, outcomes=4, effect=4, lasting_share=0, shifting_outcomes=1)


def search(panel, method="scan"):
    return associations(panel, method, max_lag=3, seed=1)


def is_exact(finding, truth):
    found = (set(finding.features), finding.outcome, finding.dividing, finding.before)
    return found == (truth.features, truth.outcome, truth.dividing, truth.dividing + truth.lag)


def noise(rng, entities, periods=10, features=8, outcomes=3):
    return Panel(
        rng.normal(size=(periods, features, entities)),
        rng.normal(size=(periods, outcomes, entities)) + rng.normal(size=(outcomes, entities)),
        np.arange(periods),
        np.arange(entities),
    )


def test_scan_recovers_and_confirms_the_fifteen_problems():
    exact = confirmed = 0
    for seed, problem in enumerate(PROBLEMS * 2, start=7000):
        panel, truth = generate(problem, seed)
        first = search(panel)[0]
        exact += is_exact(first.finding, truth)
        confirmed += first.confirmed and first.finding.outcome == truth.outcome
    assert exact >= 27
    assert confirmed >= 28


def test_a_rule_that_few_meet_is_found_with_no_extra_condition():
    found = 0
    for seed in range(5):
        panel = noise(np.random.default_rng(seed), 500, features=30)
        panel.features[:] = panel.features[0]
        panel.outcomes[5:, 0] += 2.2 * (panel.features[0, :4] > 0).all(0)
        first = scan(design(panel, 3))[0]
        found += (first.outcome, first.before, set(first.features)) == (0, 4, set(range(4)))
    assert found >= 4


@pytest.mark.parametrize("effect", [3, -3])
@pytest.mark.parametrize("are_alike", [True, False])
def test_of_a_pair_the_high_entities_are_those_whose_outcome_moved(effect, are_alike):
    panel = noise(np.random.default_rng(0), 300)
    panel.features[:] = panel.features[0]
    panel.outcomes[5:, 0] += effect * ((panel.features[0, :2].prod(0) > 0) == are_alike)
    first = search(panel)[0]
    assert (first.directions, first.are_alike) == (("mixed", "mixed"), are_alike)
    assert first.sign * first.test.effect.estimate == pytest.approx(effect, rel=0.2)


def test_gamet_recovers_two_pairs_among_more_features_than_a_genome_holds():
    panel, truth = generate(replace(EASY, rule="xor", features=40, true_features=4), 1)
    first = search(panel, "gamet")[0]
    assert first.confirmed
    assert is_exact(first.finding, truth)


@pytest.mark.parametrize("effect", [3, -3])
def test_gamets_classifier_sees_an_and_rule(effect):
    rng = np.random.default_rng(0)
    panel = noise(rng, 400, outcomes=1)
    panel.features[:] = flags = rng.random((8, 400)) < 0.5
    meets = flags[1] & flags[4] & ~flags[6]
    panel.outcomes[5:, 0] += effect * meets
    (classifier,) = (each for each in classifiers(design(panel, 3)) if each.at == (0, 4, 4))
    score = classifier.fit(np.arange(8)).score(classifier.means)
    assert np.array_equal(effect * score > 0, meets)


def test_a_strong_effect_in_fifty_entities_is_confirmed_by_permutation():
    panel, truth = generate(replace(EASY, entities=50, periods=12, true_features=1), 2)
    first = search(panel)[0]
    assert is_exact(first.finding, truth)
    assert (first.confirmed, first.test.method) == (True, "permutation")


def test_two_outcomes_that_both_respond_are_both_confirmed():
    panel = noise(np.random.default_rng(0), 400)
    panel.outcomes[5:, 0] += 4 * (panel.features[:3, 1].mean(0) > 0)
    panel.outcomes[7:, 2] += 1.5 * (panel.features[:6, 4].mean(0) > 0)
    found = [
        (each.finding.outcome, each.finding.features) for each in search(panel) if each.confirmed
    ]
    assert found == [(0, (1,)), (2, (4,))]


def test_the_interval_covers_the_planted_effect_of_high_use():
    covered = exact = 0
    for seed in range(40):
        rng = np.random.default_rng(seed)
        panel = noise(rng, 200)
        panel.features[:, 0] = rng.random(200) < 0.4
        panel.outcomes[6:, 1] -= 2 * panel.features[0, 0]
        first = search(panel)[0]
        assert (first.finding.features[0], first.finding.before, first.directions[0]) == (
            0,
            5,
            "high",
        )
        exact += (first.timing, first.finding.dividing) == ("onset only", 5)
        covered += abs(first.sign * first.test.effect.estimate + 2) < first.test.effect.margin
    assert covered >= 35
    assert exact >= 37


def tracks_the_outcome(panel, rng):
    panel.features[:, 0] = panel.outcomes[:, 0] + 0.3 * panel.features[:, 0]
    panel.features[:, 1] = panel.outcomes[:4, 1].mean(0)
    panel.features[1:, 2] = panel.outcomes[:-1, 2] > 1
    return panel


def tracks_noise_that_lingers(panel, rng):
    for period in range(1, 10):
        panel.outcomes[period] = 0.8 * panel.outcomes[period - 1] + rng.normal(size=(3, 300))
    return tracks_the_outcome(panel, rng)


def acts_at_once_and_leaves_nothing(panel, rng):
    panel.outcomes[:] += 2 * panel.features[:, :3]
    return panel


def marks_a_bad_spell(panel, rng):
    panel.features[:, 0] = rng.normal(size=300)
    panel.outcomes[:4, 0] += panel.features[:4, 0]
    return panel


def groups_share_features_and_trends(panel, rng):
    groups = np.arange(300) % 15
    panel.features[:] = 0.2 * panel.features + rng.normal(size=(8, 15))[:, groups]
    panel.outcomes[:] += np.arange(10)[:, None, None] * rng.normal(0, 0.4, (3, 15))[:, groups]
    return replace(panel, groups=groups)


def some_join_late_in_a_common_trend(panel, rng):
    panel.features[:, 0] = rng.random(300) < 0.5
    panel.outcomes[:] += 2 * np.arange(10)[:, None, None]
    panel.outcomes[:3, :, panel.features[0, 0] == 1] = np.nan
    return panel


@pytest.mark.parametrize(
    "trap",
    [
        tracks_the_outcome,
        tracks_noise_that_lingers,
        acts_at_once_and_leaves_nothing,
        marks_a_bad_spell,
        groups_share_features_and_trends,
        some_join_late_in_a_common_trend,
    ],
)
def test_panels_with_no_effect_are_seldom_confirmed(trap):
    panels = [trap(noise(rng, 300), rng) for rng in map(np.random.default_rng, range(40))]
    assert sum(any(each.confirmed for each in search(panel)) for panel in panels) <= 2


@pytest.mark.parametrize("trap", [tracks_the_outcome, acts_at_once_and_leaves_nothing])
def test_gamet_gives_regression_to_the_mean_no_strength(trap):
    rng = np.random.default_rng(0)
    found = gamet(design(trap(noise(rng, 300), rng), 3), seed=1)
    assert not [finding for finding in found if finding.strength > 0]


def test_small_panels_with_no_effect_are_seldom_confirmed():
    rngs = map(np.random.default_rng, range(60))
    panels = [tracks_the_outcome(noise(rng, 50), rng) for rng in rngs]
    assert sum(any(each.confirmed for each in search(panel)) for panel in panels) <= 3


def test_gamet_confirms_an_effect_within_groups_that_have_their_own_trends():
    panel, truth = generate(replace(EASY, groups=30), 0)
    first = search(panel, "gamet")[0]
    assert (first.confirmed, set(first.finding.features)) == (True, truth.features)


def test_an_effect_on_whole_groups_is_confirmed_between_them():
    rng = np.random.default_rng(0)
    panel = replace(noise(rng, 300), groups=np.arange(300) % 30)
    panel.features[:, 3] = panel.groups % 2
    panel.outcomes[4:, 0] += 3 * panel.features[0, 3] + rng.normal(0, 0.5, 30)[panel.groups]
    first = search(panel)[0]
    assert (first.confirmed, first.finding.features, first.finding.before) == (True, (3,), 3)
    assert np.array_equal(first.is_high, panel.groups % 2)


def test_the_search_that_is_tested_lacks_a_third_of_the_groups_whole():
    prepared = design(replace(generate(EASY, 0)[0], groups=np.arange(300) % 30), 3)
    seen = []

    def watched(part):
        seen.append(np.unique(part.groups, return_counts=True)[1].tolist())
        return rough_scan(part)

    assert confirm(prepared, scan(prepared)[:1], watched, draws=0, seed=0)[0].p_value < 0.001
    assert seen == [[10] * 20]


@given(st.floats(-6, 6), st.floats(-1e3, 1e3), st.sampled_from([-1, 1]))
def test_units_and_direction_do_not_matter(power, offset, sign):
    panel, truth = generate(EASY, 3)
    features = sign * 10**power * (panel.features + offset)
    changed = replace(panel, features=features, outcomes=-sign * panel.outcomes / 10**power)
    assert is_exact(scan(design(changed, 3))[0], truth)


@given(
    st.integers(8, 140),
    st.integers(3, 6),
    st.integers(1, 3),
    st.sampled_from([0, 0.5, 0.95]),
    st.sampled_from(["noise", "rounded", "flat features", "flat outcomes", "exact"]),
    st.sampled_from([2, 12, 1000]),
)
def test_sparse_or_degenerate_panels_are_searched_without_error(
    entities, periods, variables, missing, kind, groups
):
    rng = np.random.default_rng(entities)
    panel = noise(rng, entities, periods, variables, variables)
    if kind == "exact":
        panel.outcomes[:] = (np.arange(periods) > 1)[:, None, None] * (panel.features[0] > 0)
    for name, cells in (("features", panel.features), ("outcomes", panel.outcomes)):
        cells[:] = {"rounded": cells > 1.5, f"flat {name}": 0.1}.get(kind, cells)
        cells[rng.random(cells.shape) < missing] = np.nan
    found = search(replace(panel, groups=panel.groups % groups))
    assert all(0 <= each.test.p_value <= 1 for each in found)
    assert not (kind.startswith("flat") and any(each.confirmed for each in found))


def test_a_change_is_the_later_mean_less_the_mean_of_all_earlier_observed_cells():
    outcomes = np.zeros((4, 1, 8))
    outcomes[:, 0, 0] = [1, np.nan, 3, 10]
    outcomes[:, 0, 1] = [np.nan, np.nan, np.nan, 5]
    outcomes[:, 0, 2] = [-1, np.nan, -3, -10]
    panel = Panel(np.ones((4, 1, 8)), outcomes, np.arange(4), np.arange(8))
    changes = design(panel, 3).changes[2, 0]
    assert changes[[0, 2, 3]] == pytest.approx([8, -8, 0], abs=1e-4)
    assert np.isnan(changes[1])


def test_the_slope_and_its_error_match_statsmodels():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(3, 80))
    y = x.sum(0) + rng.normal(size=80) * np.abs(x[0])
    fitted = sm.OLS(y, sm.add_constant(x.T)).fit(cov_type="HC3")
    ours = slope(y, x, np.arange(80))
    assert ours.estimate == pytest.approx(fitted.params[1])
    assert ours.error == pytest.approx(fitted.bse[1] * np.sqrt(79 / 80))


@pytest.mark.parametrize(("method", "effect"), [("scan", 2), ("scan", -2), ("gamet", -2)])
def test_sensitivity_and_specificity_match_scikit_learn(method, effect):
    rng = np.random.default_rng(0)
    panel = noise(rng, 120, periods=4, features=2, outcomes=1)
    panel.features[:, 0] = uses = rng.random(120) < 0.25
    panel.outcomes[2:, 0] += effect * uses
    # Groups too few for a test: the figures are then those of all entities.
    first = search(replace(panel, groups=panel.groups % 8), method)[0]
    change = effect * (panel.outcomes[2:, 0].mean(0) - panel.outcomes[:2, 0].mean(0))
    moved = change > (change[uses].mean() + change[~uses].mean()) / 2
    expected = recall_score(moved, uses, labels=[True, False], average=None)
    assert expected[0] < expected[1] - 0.1
    assert [first.sensitivity, first.specificity] == pytest.approx(expected)


def test_a_genomes_fitness_is_its_least_squares_likelihood_less_its_price():
    rng = np.random.default_rng(0)
    panel = noise(rng, 400, features=10, outcomes=1)
    means = panel.features[:3].mean(0)
    above = means > np.median(means, axis=1, keepdims=True)
    panel.outcomes[5:, 0] += 2 * (above[1] ^ above[2]) + 1.5 * above[7]
    (classifier,) = (each for each in classifiers(design(panel, 3)) if each.at == (0, 2, 4))
    fit = classifier.fit(np.arange(10))
    x = sm.add_constant(np.column_stack([above[1] ^ above[2], above[7]]).astype(float))
    change = panel.outcomes[5:, 0].mean(0) - panel.outcomes[:3, 0].mean(0)
    change = change.clip(*np.quantile(change, [0.01, 0.99], method="nearest"))
    gain = sm.OLS(change, x).fit().llf - sm.OLS(change, x[:, 0]).fit().llf
    assert [term.features for term in fit.terms] == [(1, 2), (7,)]
    assert fit.merit == pytest.approx(gain - 2 * 3 - 3 * np.log(10), abs=0.05)


def test_gray_codes_decode_in_order():
    codes = ["000", "001", "011", "010", "110", "111", "101", "100"]
    bits = np.array([[bit == "1" for bit in code] for code in codes])
    assert gray_integers(bits, 8).tolist() == list(range(8))
    assert set(gray_integers(bits, 5)) == set(range(5))
