"""Two runs of the chain, and the trees that they note down as they go."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from phylostep.data.exact import Indices, Numbers
from phylostep.methods.bayesian.chain import Judged, MarkovChain
from phylostep.methods.bayesian.target import Posterior
from phylostep.methods.evolution.unrooted import Unrooted
from phylostep.trees.topology import rootward_ends, sides

RUNS = 2
# With more, every second one is dropped, and from then on they are taken half as often.
MOST_SAMPLES = 4096
LOG_LIKELIHOOD, TREE_LENGTH = "log likelihood", "tree length"


class SampledTrees(NamedTuple):
    """Each array is runs by samples by something. A run's first sample is its starting tree."""

    splits: list[int]
    """Every one that was met, as in `Tree.splits`."""
    branches: Indices
    """For each branch, its place in `splits`."""
    lengths: Numbers
    traces: Numbers
    traced: list[str]
    """What each of `traces` is."""
    rounds: int
    """Of each run."""
    spacing: int
    """The rounds from one sample to the next."""
    proposals: int
    """Of each run."""
    watched: list[Judged]
    """Some of the first run's."""


class Runs:
    def __init__(self, posterior: Posterior) -> None:
        self.posterior = posterior
        self.chains = [MarkovChain(posterior, run) for run in range(RUNS)]
        self._places: dict[int, int] = {}
        self._traced = [LOG_LIKELIHOOD, TREE_LENGTH, *posterior.values_in(posterior.model)]
        size = RUNS, MOST_SAMPLES, 2 * len(posterior.labels) - 3
        self._branches, self._lengths = np.zeros(size, np.intp), np.zeros(size)
        self._traces = np.zeros((*size[:2], len(self._traced)))
        self.rounds, self._spacing = 0, 1
        self._note()

    def run_round(self) -> None:
        for chain in self.chains:
            chain.run_round()
        self.rounds += 1
        if self.rounds == MOST_SAMPLES * self._spacing:
            self._spacing *= 2
            for array in (self._branches, self._lengths, self._traces):
                array[:, : MOST_SAMPLES // 2] = array[:, ::2]
        if not self.rounds % self._spacing:
            self._note()

    def _note(self) -> None:
        for run, chain in enumerate(self.chains):
            tree, at = chain.tree, (run, self.rounds // self._spacing)
            ends = rootward_ends(tree.topology)
            self._branches[at], self._lengths[at] = self._splits_of(tree, ends), tree.lengths[ends]
            parameters = self.posterior.values_in(tree.model).values()
            self._traces[at] = tree.log_likelihood, self._lengths[at].sum(), *parameters

    def _splits_of(self, tree: Unrooted, ends: list[int]) -> list[int]:
        places, side = self._places, sides(tree.topology)
        return [places.setdefault(side[end], len(places)) for end in ends]

    def samples(self) -> SampledTrees:
        taken = np.s_[:, : self.rounds // self._spacing + 1]
        return SampledTrees(
            list(self._places),
            self._branches[taken].copy(),
            self._lengths[taken].copy(),
            self._traces[taken].copy(),
            self._traced,
            self.rounds,
            self._spacing,
            self.chains[0].proposals,
            self.chains[0].watched,
        )
