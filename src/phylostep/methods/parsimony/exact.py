"""Branch and bound (Hendy and Penny 1982): every best tree, with proof that none is better.

Adding a taxon never lowers a score, so a partial tree that already needs more changes than a
known full tree is dropped with all its completions. Partial trees are handled as whole forests.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from phylostep.data.errors import InputError
from phylostep.data.exact import Indices
from phylostep.data.progress import task
from phylostep.methods.fitch.formulas import disjoint
from phylostep.methods.parsimony.bits import Bits, Packed, pack_informative
from phylostep.methods.parsimony.formulas import at_least, is_cut
from phylostep.methods.parsimony.ratchet import ratchet
from phylostep.methods.parsimony.scorer import BATCH_WORDS, PackedScorer
from phylostep.trees.patterns import SitePatterns
from phylostep.trees.plateau import BestTrees
from phylostep.trees.topology import (
    ENDS,
    Topology,
    branches,
    count_of_trees,
    first_pair,
    places_on,
    renumbered,
    with_taxon,
)

# Work is counted in words of state sets, not seconds, so that every machine refuses the same data.
WORDS_PER_MINUTE = 8e9
MOST_MINUTES = 10
MOST_WORK = MOST_MINUTES * WORDS_PER_MINUTE
WORTH_A_RATCHET = WORDS_PER_MINUTE / 100
# No better bound would bring a search this large within reach.
HOPELESS = 1e6 * MOST_WORK
OVERRUN = 3
RATCHET_ROUNDS = 20
MOST_ORDERED_TAXA = 24
END_OVERHEAD_WORDS = 12
SAMPLED_TREES = 400


class Effort(NamedTuple):
    """For each number of taxa, the trees that a search scored, and those that it went on from."""

    scored: list[int]
    grown: list[int]

    @classmethod
    def empty(cls, n_taxa: int) -> Effort:
        return cls([0] * (n_taxa + 1), [0] * (n_taxa + 1))


@dataclass(frozen=True, eq=False)
class Proof(BestTrees):
    """The best trees there are, and what it took to be sure of them."""

    start: BestTrees
    """Those that gave the first bound."""
    is_from_ratchet: bool
    order: Indices
    effort: Effort


@dataclass(frozen=True, eq=False)
class _Forest:
    """Trees of the first `taxa` taxa."""

    taxa: int
    scorer: PackedScorer
    scores: Indices

    @classmethod
    def seed(cls, packed: Packed) -> _Forest:
        pair = PackedScorer(replace(packed, tips=packed.tips[:, :2]), first_pair(2))
        return cls(2, PackedScorer(packed, pair.topology, pair.sets), np.array([pair.score()]))

    def offspring(self) -> tuple[Indices, Indices]:
        """Each branch of each tree, and the tree's score with the next taxon there."""
        ends = branches(self.scorer.topology)
        extra = self.scorer.placements(self.taxa, ends)
        return ends, self.scores.repeat(places_on(self.taxa)) + extra

    def grown(self, ends: Indices, scores: Indices) -> _Forest:
        """A tree for each of `ends`, with the next taxon on that branch."""
        packed, size = self.scorer.packed, ENDS * self.taxa
        parents = ends // size
        starts = np.arange(len(ends)) * (size + ENDS)
        shifts = starts - parents * size
        topology = np.arange(len(ends) * (size + ENDS)).reshape(len(ends), -1)
        topology[:, :size] = self.scorer.topology.reshape(-1, size)[parents] + shifts[:, None]

        states, _, words = packed.tips.shape
        sets = np.empty((states, len(ends), size + ENDS, words), dtype=np.uint64)
        by_tree = self.scorer.sets.reshape(states, len(self.scores), size, words)
        sets[:, :, :size] = by_tree[:, parents]
        sets[:, :, size:] = packed.tips[:, self.taxa, None, None]
        scorer = PackedScorer(packed, topology.ravel(), sets.reshape(states, topology.size, words))
        scorer.move_to(with_taxon(scorer.topology, (starts + size) // ENDS, ends + shifts))
        return _Forest(self.taxa + 1, scorer, scores)

    def completed(self, end: int) -> Topology:
        """The one tree that has the next taxon on this branch."""
        size = ENDS * self.taxa
        start = end - end % size
        tree = self.scorer.topology[start : start + size] - start
        return with_taxon(np.append(tree, size + np.arange(ENDS)), self.taxa, end - start)


class _BranchAndBound:
    def __init__(self, packed: Packed, known: BestTrees, most_trees: int) -> None:
        self.order = _hardest_first(packed)
        self.packed = replace(packed, tips=packed.tips.take(self.order, axis=1))
        self.unavoidable = unavoidable_changes(self.packed)
        self.most_trees, self.effort = most_trees, Effort.empty(packed.n_taxa)
        self.start_from(known)

    def start_from(self, known: BestTrees) -> None:
        self.best = known if known.capped else BestTrees(known.score, (), capped=False)

    def _promising(self, taxa: int, scores: Indices) -> Indices:
        """Once the list of trees is full, only a better one is of interest."""
        highest = self.best.score - 1 if self.best.capped else self.best.score
        return np.flatnonzero(~is_cut(at_least(scores, self.unavoidable[taxa]), highest))

    def _work_per_tree(self, taxa: int) -> int:
        return ENDS * taxa * (self.packed.words_per_set + END_OVERHEAD_WORDS)

    def _batch(self, taxa: int) -> int:
        return 1 + 8 * BATCH_WORDS // self._work_per_tree(taxa)

    def expected_work(self) -> float:
        """Knuth's estimate: follow a sample of partial trees and see what share of them survive."""
        random = np.random.default_rng(0)
        forest, trees, work = _Forest.seed(self.packed), 1.0, 0.0
        for taxa in range(3, self.packed.n_taxa):
            ends, scores = forest.offspring()
            alive = self._promising(taxa, scores)
            trees *= len(alive) / len(forest.scores)
            work += trees * self._work_per_tree(taxa)
            if not trees or work > HOPELESS:
                break
            sample = random.permutation(alive)[: min(SAMPLED_TREES, 8 * self._batch(taxa))]
            forest = forest.grown(ends[sample], scores[sample])
        return work

    def run(self, expected: float) -> BestTrees:
        work = 0
        stack = [self._grow(_Forest.seed(self.packed))]
        with task("Branch and bound", expected) as advance:
            while stack:
                if (forest := next(stack[-1], None)) is None:
                    stack.pop()
                    continue
                stack.append(self._grow(forest))
                more = len(forest.scores) * self._work_per_tree(forest.taxa)
                work += more
                advance(more)
                if work > OVERRUN * MOST_WORK:
                    raise _too_large(self.packed.n_taxa)
        return self.best

    def _grow(self, forest: _Forest) -> Iterator[_Forest]:
        """The promising offspring in batches, best first. Full trees are kept, not yielded."""
        taxa = forest.taxa + 1
        ends, scores = forest.offspring()
        self.effort.scored[taxa] += len(scores)
        waiting = self._promising(taxa, scores)
        waiting = waiting[np.argsort(scores[waiting], kind="stable")]
        if taxa == self.packed.n_taxa:
            for tree in waiting[: self.most_trees + 1].tolist():
                self._keep(forest, int(ends[tree]), int(scores[tree]))
            return
        while len(waiting := waiting[self._promising(taxa, scores[waiting])]):
            batch, waiting = np.split(waiting, [self._batch(taxa)])
            self.effort.grown[taxa] += len(batch)
            yield forest.grown(ends[batch], scores[batch])

    def _keep(self, forest: _Forest, end: int, score: int) -> None:
        if score > self.best.score:
            return
        kept = self.best.topologies if score == self.best.score else ()
        if len(kept) == self.most_trees:
            self.best = BestTrees(score, kept, capped=True)
            return
        topology = renumbered(forest.completed(end), self.order)
        self.best = BestTrees(score, (*kept, topology), capped=False)


def branch_and_bound(patterns: SitePatterns, known: BestTrees, most_trees: int) -> BestTrees:
    """The best trees there are. The better the `known` ones, the less there is to search."""
    n_taxa = len(patterns.alignment)
    if n_taxa <= 3:
        return known
    search = _BranchAndBound(pack_informative(patterns), known, most_trees)
    expected = search.expected_work()
    start = known
    if WORTH_A_RATCHET < expected <= HOPELESS:
        start = ratchet(patterns, known.topologies[0], 0, RATCHET_ROUNDS, most_trees)
        search.start_from(start)
        expected = search.expected_work()
    if expected > MOST_WORK:
        raise _too_large(n_taxa)
    best = search.run(expected)
    return Proof(
        best.score,
        best.topologies,
        best.capped,
        start,
        start is not known,
        search.order,
        search.effort,
    )


def _hardest_first(packed: Packed) -> Indices:
    """Next comes the taxon whose cheapest place is dearest, so that scores rise early."""
    order = np.arange(packed.n_taxa)
    for anchor, other in [(0, 1), (1, 0), (0, 1)]:
        distances = packed.changes(packed.tips[:, order], packed.tips[:, order[anchor], None])
        distances[anchor] = -1
        farthest = int(distances.argmax())
        order[[other, farthest]] = order[[farthest, other]]
    topology = first_pair(packed.n_taxa)
    for taxon in range(2, min(packed.n_taxa, MOST_ORDERED_TAXA)):
        tips = packed.tips.take(order, axis=1)
        ends = branches(topology)
        places = PackedScorer(replace(packed, tips=tips), topology).branch_sets(ends)
        costs = packed.changes(places[:, None], tips[:, taxon:, None])
        hardest_first = np.argsort(-costs.min(axis=1), kind="stable")
        order[taxon:] = order[taxon:][hardest_first]
        topology = with_taxon(topology, taxon, ends[costs[hardest_first[0]].argmin()])
    return order


def unavoidable_changes(packed: Packed) -> Indices:
    """For each number of taxa in the tree, changes that the rest add wherever they go.

    A taxon none of whose states any earlier taxon can have costs a change. Taxa with a missing
    value can have any state but bring none into the tree, so they are passed over.
    """
    known: Bits = packed.tips & ~np.bitwise_and.reduce(packed.tips)
    earlier = np.bitwise_or.accumulate(known, axis=1)[:, :-1]
    novel = disjoint(earlier & known[:, 1:]) & ~disjoint(earlier) & ~disjoint(known[:, 1:])
    return np.array([0, *np.cumsum(packed.count(novel)[::-1])[::-1], 0])


def _too_large(n_taxa: int) -> InputError:
    return InputError(
        f"An exact search of these {n_taxa} taxa would take more than about {MOST_MINUTES} "
        f"minutes: they can be arranged in {count_of_trees(n_taxa)} trees, and the data "
        "rule out too few of them early. "
        'Use the search "ratchet", which is quick and nearly always finds the best '
        "score but cannot prove it, or keep fewer taxa."
    )
