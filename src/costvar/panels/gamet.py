"""`gamet`: the genetic algorithm of Manukyan, Eppstein and Horbar (GECCO 2012).

The genome and the change that it predicts are theirs. The classifier, the fitness, the cap on
features and the settings are ours.
"""

import numpy as np
from pymoo.algorithms.soo.nonconvex.ga import GA
from pymoo.config import Config
from pymoo.core.problem import Problem
from pymoo.core.repair import Repair
from pymoo.core.termination import TerminateIfAny
from pymoo.operators.crossover.ux import UniformCrossover
from pymoo.operators.mutation.bitflip import BitflipMutation
from pymoo.optimize import minimize
from pymoo.termination.ftol import SingleObjectiveSpaceTermination
from pymoo.termination.max_gen import MaximumGenerationTermination
from pymoo.termination.robust import RobustTermination

from costvar.panels.classifier import Fit, classifiers
from costvar.panels.design import Design
from costvar.panels.finding import MOST_FINDINGS, Finding
from costvar.panels.panel import Array
from costvar.panels.terms import features_of

# Nothing leads up to a pair that matters only together, so the first generation is large, and its
# genomes hold as many features as they may.
FOUNDERS = 2000
POPULATION = 120
GENERATIONS = 40
PATIENCE = 12  # generations without a fitter genome
MOST_FEATURES = 24
FLIPS = 2  # bits in the average child

Config.warnings["not_compiled"] = False


def gray_integers(bits: Array, choices: int) -> Array:
    """Rows of Gray code, most significant bit first, scaled to 0 .. choices - 1."""
    width = bits.shape[-1]
    plain = np.logical_xor.accumulate(bits, axis=-1) @ 2 ** np.arange(width)[::-1]
    return plain * choices >> width


class Population(Problem):
    """Genomes of feature flags, outcome, dividing period and lag."""

    def __init__(self, design: Design) -> None:
        self.classifiers = {each.at: each for each in classifiers(design)}
        self.lags = design.timings.sum(-1)
        self.choices = (design.raw.shape[1], len(design.timings), int(self.lags.max()))
        widths = [design.means.shape[1], *(max(n - 1, 1).bit_length() for n in self.choices)]
        self.edges = np.cumsum(widths)
        self.fittest: dict[int, tuple[Fit, int, int]] = {}  # by outcome, with its timing
        super().__init__(n_var=int(self.edges[-1]), n_obj=1, xl=0, xu=1, vtype=bool)

    def _evaluate(self, genomes: Array, out: dict[str, Array], **_: object) -> None:
        flags, *codes = np.split(genomes.astype(bool), self.edges[:-1], axis=-1)
        outcomes, dividings, lags = map(gray_integers, codes, self.choices)
        befores = dividings + np.minimum(lags, self.lags[dividings] - 1)
        settings = np.column_stack([outcomes, dividings, befores]).tolist()
        fitness = np.zeros(len(genomes))
        for member, (outcome, dividing, before) in enumerate(settings):
            if classifier := self.classifiers.get((outcome, dividing, before)):
                fit = classifier.fit(np.flatnonzero(flags[member]))
                fitness[member] = fit.merit
                if fit.merit > self.fittest.get(outcome, (Fit(),))[0].merit:
                    self.fittest[outcome] = (fit, dividing, before)
        out["F"] = -fitness


class Cap(Repair):
    """Clears flags at random in a genome that has too many, so that no feature is favoured."""

    def __init__(self, rng: np.random.Generator) -> None:
        super().__init__()
        self.rng = rng

    def _do(self, problem: Population, genomes: Array, **_: object) -> Array:
        flags = genomes[:, : problem.edges[0]]
        lots = self.rng.random(flags.shape) * flags
        flags &= np.argsort(np.argsort(-lots)) < MOST_FEATURES
        return genomes


def gamet(design: Design, seed: int) -> list[Finding]:
    """The fittest genome's rule for each of the most promising outcomes, strongest first."""
    population, rng = Population(design), np.random.default_rng(seed)
    algorithm = GA(
        pop_size=POPULATION,
        sampling=rng.random((FOUNDERS, population.n_var)) < 0.5,
        crossover=UniformCrossover(),
        mutation=BitflipMutation(prob=1.0, prob_var=FLIPS / population.n_var),
        repair=Cap(rng),
        eliminate_duplicates=False,
        advance_after_initial_infill=True,
    )
    stalled = RobustTermination(SingleObjectiveSpaceTermination(tol=0.01), period=PATIENCE)
    end = TerminateIfAny(stalled, MaximumGenerationTermination(GENERATIONS))
    minimize(population, algorithm, end, seed=seed, copy_algorithm=False)
    # The outcome and the timing were chosen too, and have a price like the features.
    price = float(np.log(max(len(population.classifiers), 1)))
    findings = [
        Finding(outcome, dividing, before, features_of(fit.terms), fit.merit - price, fit.score)
        for outcome, (fit, dividing, before) in population.fittest.items()
    ]
    return sorted(findings, key=lambda finding: -finding.strength)[:MOST_FINDINGS]
