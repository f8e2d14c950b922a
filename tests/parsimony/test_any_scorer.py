"""The core's search, driven by a naive scorer of floats: balanced minimum evolution."""

from dataclasses import replace
from functools import partial
from itertools import combinations, product
from random import Random

import numpy as np
import pytest
from parsimony.cases import numbered, random_topology

from phylostep.trees.plateau import strict_consensus
from phylostep.trees.scorer import Moves
from phylostep.trees.spr import spr
from phylostep.trees.stepwise import Stepwise
from phylostep.trees.topology import (
    ENDS,
    as_tree,
    branches,
    first_tree,
    regrafted,
    sides,
    splits,
    swapped,
    with_taxon,
)

TAXA = 8


def length(distances, topology):
    """By Pauplin's (2000) formula."""
    tree = as_tree(topology, numbered(len(distances)))
    pairs = combinations(range(len(tree.labels)), 2)
    return sum(distances[a, b] * 2.0 ** (1 - len(tree.path(a, b))) for a, b in pairs)


class MinimumEvolution:
    def __init__(self, distances, topology):
        self.distances, self.topology = distances, topology

    def move_to(self, topology):
        self.topology = topology

    def score(self):
        return length(self.distances, self.topology)

    def extra(self, change, ones, others):
        trees = map(partial(change, self.topology), ones, others)
        extra = np.array([length(self.distances, tree) for tree in trees]) - self.score()
        return np.where(abs(extra) < 1e-9, 0, extra)

    def placements(self, taxon, branches):
        return self.extra(with_taxon, [taxon] * len(branches), branches)

    def swaps(self, branches):
        return np.array([self.extra(swapped, branches, [way] * len(branches)) for way in (0, 1)])

    def regrafts(self, reach):
        """Of any reach, to each branch that is neither in the subtree nor at its node."""
        across, side = self.topology, sides(self.topology)
        cuts = [end for end in side if end % ENDS]
        moves = [
            (cut, end)
            for cut, end in product(cuts, branches(across))
            if cut // ENDS not in [each // ENDS for each in (end, across[end]) if each % ENDS]
            and any(side[each] & ~side[cut] == 0 for each in (end, across[end]))
        ]
        cuts, targets = np.transpose(moves)
        yield Moves(regrafted, cuts, targets, self.extra(regrafted, cuts, targets))


def additive(seed):
    """A tree, the sum of its branches, and the scorer of its path lengths."""
    random = Random(seed)
    topology = random_topology(TAXA, random)
    tree = as_tree(topology, numbered(TAXA))
    lengths = [random.uniform(0.1, 1) for _ in range(tree.root)]
    distances = replace(tree, lengths=(*lengths, None)).path_lengths()
    return topology, sum(lengths), partial(MinimumEvolution, distances)


@pytest.mark.parametrize("seed", range(3))
def test_every_search_finds_the_tree_of_an_additive_matrix(seed):
    true, total, scorer_of = additive(seed)
    wrong = random_topology(TAXA, Random(seed + 100))
    assert splits(wrong) != splits(true)
    added = Stepwise(scorer_of, first_tree(TAXA))
    misplaced = added.fork(0, int(added.decisions[0].scores.argmax()))
    for best in (
        added.best,
        misplaced.best,
        Stepwise(scorer_of, wrong).best,
        spr(scorer_of, [wrong], 10),
    ):
        assert [splits(tree) for tree in best.topologies] == [splits(true)]
        assert best.score == pytest.approx(total)


def test_on_a_star_every_tree_is_equally_good():
    limbs = np.array([0.1, 0.2, 0.3, 0.7, 1.1])
    scorer_of = partial(MinimumEvolution, limbs[:, None] + limbs)
    best = Stepwise(scorer_of, first_tree(5)).best
    assert (len(best.topologies), best.capped) == (15, False)
    assert {split.bit_count() for split in strict_consensus(best, scorer_of)} == {1, 4}
