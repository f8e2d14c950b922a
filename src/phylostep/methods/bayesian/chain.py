"""One run of the Metropolis-Hastings chain."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count, islice
from random import Random
from typing import NamedTuple

import numpy as np

from phylostep.data.exact import Numbers
from phylostep.methods.bayesian import formulas
from phylostep.methods.bayesian.proposals import Proposal, Proposer
from phylostep.methods.bayesian.target import Posterior
from phylostep.methods.evolution.unrooted import Unrooted
from phylostep.substitution.settings import PAIRS
from phylostep.trees.topology import ENDS, Topology, branches, first_tree, siblings, with_taxon

# After these, the widths of the steps never change, as a Markov chain requires.
ROUNDS_OF_TUNING = 60
# How many single proposals are kept for the lesson, after so many rounds.
WATCHED = {0: 4, 30: 7}
# Beyond this difference a float cannot hold the ratio, and the verdict is certain anyway.
LARGEST_LOG_RATIO = 600.0


class Snapshot(NamedTuple):
    """A tree without its partials, which are large."""

    topology: Topology
    lengths: Numbers
    log_likelihood: float

    @classmethod
    def of(cls, tree: Unrooted) -> Snapshot:
        return cls(tree.topology, tree.lengths, tree.log_likelihood)


class Judged(NamedTuple):
    """A proposal, and what became of it."""

    before: Snapshot
    after: Snapshot
    proposal: Proposal
    draw: float
    was_accepted: bool
    rounds_before: int


def random_tree(posterior: Posterior, random: Random) -> Unrooted:
    """A draw from the prior of trees and lengths."""
    topology = first_tree(len(posterior.labels))
    for taxon in range(3, len(posterior.labels)):
        topology = with_taxon(topology, taxon, random.choice(branches(topology).tolist()))
    lengths = np.zeros(len(topology))
    for end in branches(topology):
        lengths[[end, topology[end]]] = random.expovariate(1 / posterior.settings.mean_length)
    return Unrooted(posterior.sites, posterior.model, topology, lengths)


def _branches_in_turn(topology: Topology) -> Iterator[int]:
    """Each is near the last, so that few partials have to be worked out again."""
    waiting = [0]
    while waiting:
        yield (end := waiting.pop())
        if (far := topology.item(end)) % ENDS:
            waiting += siblings(far)


class MarkovChain:
    def __init__(self, posterior: Posterior, run: int) -> None:
        self.random = Random(f"{posterior.settings.seed} {run}")
        self.proposer = Proposer(posterior, self.random)
        self.tree = random_tree(posterior, self.random)
        self.rounds = self.proposals = 0
        self.watched: list[Judged] = []
        self._n_inner = len(posterior.labels) - 3
        self._parameters = [
            (name, pair)
            for name in posterior.free
            for pair in range(len(PAIRS) if name == "rates" else 1)
        ]

    def judge(self, proposal: Proposal) -> tuple[float, bool]:
        """Moves to its tree, or stays. Gives the draw, and whether it moved."""
        before, after, draw, was_accepted = self.tree, proposal.tree, self.random.random(), False
        if after:
            highest = min(after.log_likelihood, before.log_likelihood + LARGEST_LOG_RATIO)
            prior, hastings = proposal.prior_ratio, proposal.hastings_ratio
            ratio = formulas.acceptance_ratio(
                float(formulas.likelihood_ratio(highest, before.log_likelihood)),
                float(prior(proposal.old, proposal.new)) if prior else 1,
                float(hastings(proposal.old, proposal.new)) if hastings else 1,
            )
            if was_accepted := formulas.is_accepted(draw, ratio):
                self.tree = after
        self.proposals += 1
        if self.rounds < ROUNDS_OF_TUNING:
            self.proposer.tune(proposal.dial, was_accepted, 0.6 / (1 + self.rounds) ** 0.4)
        return draw, was_accepted

    def _of_every_kind(self) -> Iterator[Proposal]:
        propose, parameters = self.proposer, self._parameters[::-1]
        for turn in count():
            yield propose.swap(self.tree)
            yield propose.any_length(self.tree)
            if parameters:
                yield propose.parameter(self.tree, *parameters[turn % len(parameters)])
            yield propose.regraft(self.tree)
            yield propose.any_length(self.tree)
            yield propose.scale(self.tree)

    def single_trials(self) -> Iterator[Judged]:
        """Endless, and of every kind in turn. Those that lead nowhere are passed over."""
        for proposal in self._of_every_kind():
            if proposal.tree:
                trees = Snapshot.of(self.tree), Snapshot.of(proposal.tree)
                draw, was_accepted = self.judge(proposal)
                yield Judged(*trees, proposal._replace(tree=None), draw, was_accepted, self.rounds)

    def run_round(self) -> None:
        """About one proposal for each thing that can change."""
        self.watched += islice(self.single_trials(), WATCHED.get(self.rounds, 0))
        propose = self.proposer
        for _ in range(self._n_inner):
            self.judge(propose.swap(self.tree))
            self.judge(propose.regraft(self.tree))
        for parameter in self._parameters:
            self.judge(propose.parameter(self.tree, *parameter))
        self.judge(propose.scale(self.tree))
        for end in _branches_in_turn(self.tree.topology):
            self.judge(propose.length(self.tree, end))
        self.rounds += 1
