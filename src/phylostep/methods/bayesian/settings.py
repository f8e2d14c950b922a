"""The settings of Bayesian inference."""

from dataclasses import dataclass

from phylostep.stepping.settings import MOST_SEED, bounded, flag
from phylostep.substitution.settings import ModelSettings

FEWEST_ROUNDS, MOST_ROUNDS = 100, 1_000_000
MOST_BURN_IN = 90


@dataclass(frozen=True)
class BayesianSettings(ModelSettings):
    seed: int = bounded(0, 0, MOST_SEED, "for the proposals and the draws", whole=True)
    rounds: int | None = bounded(
        None, FEWEST_ROUNDS, MOST_ROUNDS, "of each run; by default, until they agree", whole=True
    )
    burn_in: int = bounded(25, 0, MOST_BURN_IN, "per cent of each run to leave out", whole=True)
    mean_length: float = bounded(0.1, 0.001, 10, "of a branch, in the prior")
    prior_only: bool = flag("ignore the sites, so that the chain samples the prior")
