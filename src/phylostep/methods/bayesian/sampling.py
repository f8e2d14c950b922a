"""Running the chain for as long as it takes."""

from phylostep.data.progress import task
from phylostep.methods.bayesian.samples import Runs, SampledTrees
from phylostep.methods.bayesian.tally import SplitTally
from phylostep.methods.bayesian.target import Posterior

# The user's burn-in has no say in when to stop, so dragging it never changes the chain.
BURN_INS_CHECKED = 25, 40
ROUNDS_BETWEEN_CHECKS = 100
MOST_ROUNDS_UNASKED = 20_000
MOST_WORK_UNASKED = 3_000_000_000
# The time that Python takes over a taxon, as that for so many cells.
WORK_OF_A_TAXON = 6_000


def most_rounds(posterior: Posterior) -> int:
    """Where runs that do not agree are given up: by size, so that it is the same on any machine."""
    work = posterior.n_cells + WORK_OF_A_TAXON * len(posterior.labels)
    return min(MOST_ROUNDS_UNASKED, round(MOST_WORK_UNASKED // work, -3))


def _has_converged(runs: Runs) -> bool:
    samples, labels = runs.samples(), runs.posterior.labels
    return all(SplitTally(samples, each, labels).has_converged for each in BURN_INS_CHECKED)


def sampled(posterior: Posterior) -> SampledTrees:
    runs, asked = Runs(posterior), posterior.settings.rounds
    with task("Rounds of the chain" if asked else "Rounds until two runs agree", asked) as advance:
        for done in range(1, 1 + (asked or most_rounds(posterior))):
            runs.run_round()
            advance()
            if not asked and not done % ROUNDS_BETWEEN_CHECKS and _has_converged(runs):
                break
    return runs.samples()
