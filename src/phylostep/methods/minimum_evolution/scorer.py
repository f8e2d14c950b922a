"""A tree's length, and what each swap would add to it, from the means between its groups."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property

import numpy as np

from phylostep.data.exact import Indices, Numbers
from phylostep.methods.checks.conditions import pair_sum
from phylostep.methods.fitting.formulas import across, inner_length, limb_length, pairing_weight
from phylostep.methods.minimum_evolution.formulas import change, merged
from phylostep.trees.scorer import Moves
from phylostep.trees.topology import (
    ENDS,
    Topology,
    branches,
    inner_branches,
    is_inner,
    rootward_ends,
    siblings,
    turn,
    with_taxon,
)


class Means:
    """Each end of a branch stands for the group of taxa on its own side."""

    def __init__(self, distances: Numbers, is_balanced: bool, topology: Topology) -> None:
        self.topology, taxa = topology, len(distances)
        one = Fraction(1) if distances.dtype == object else 1.0
        rows = np.empty((len(topology), 2, taxa), dtype=distances.dtype)
        rows[::ENDS, 0], rows[::ENDS, 1] = np.eye(taxa, dtype=int), distances
        sizes, beyond = [one] * len(topology), topology.tolist()
        rootward = [end for end in rootward_ends(topology) if end % ENDS]
        leafward = [other for end in rootward for other in siblings(end)]
        for end in [*reversed(rootward), *leafward]:
            left, right = (beyond[other] for other in siblings(end))
            rows[end] = merged(rows[left], rows[right], sizes[left], sizes[right])
            if not is_balanced:
                sizes[end] = sizes[left] + sizes[right]
        self.sizes: Numbers = np.array(sizes)
        self.shares = rows[:, 0]
        """How much each taxon counts in each group's means."""
        self._to_taxa = rows[:, 1]

    def between(self, ones: Indices, others: Indices) -> Numbers:
        means: Numbers = np.vecdot(self.shares[ones], self._to_taxa[others])
        return means

    def halves(self, ends: Indices) -> tuple[Indices, Indices]:
        """The two groups that meet at inner ends."""
        return self.topology[turn(ends)], self.topology[turn(turn(ends))]

    def _quartets(self, ends: Indices) -> tuple[list[Numbers], list[Numbers]]:
        """At inner branches: the sizes of A, B, C and D; the means AB, CD, AC, BD, AD and BC."""
        a, b, c, d = *self.halves(ends), *self.halves(self.topology[ends])
        pairs = (a, b), (c, d), (a, c), (b, d), (a, d), (b, c)
        return [self.sizes[each] for each in (a, b, c, d)], [self.between(*each) for each in pairs]

    @cached_property
    def lengths(self) -> Numbers:
        """For each end, that of its branch."""
        topology = self.topology
        lengths = np.zeros(len(topology), dtype=self.shares.dtype)
        inner = inner_branches(topology)
        sizes, (ab, cd, ac, bd, ad, bc) = self._quartets(inner)
        way_across = across(ac, bd, ad, bc, pairing_weight(*sizes))
        lengths[inner] = lengths[topology[inner]] = inner_length(way_across, ab, cd)
        j = ENDS * np.flatnonzero(is_inner(topology[::ENDS]))
        i, k = self.halves(topology[j])
        limbs = limb_length(self.between(i, j), self.between(j, k), self.between(i, k))
        lengths[j] = lengths[topology[j]] = limbs
        return lengths

    def changes(self, ends: Indices) -> Numbers:
        """As `Scorer.swaps`: A is paired with C, or else with D."""
        (a, b, c, d), (ab, cd, ac, bd, ad, bc) = self._quartets(ends)
        now, with_c, with_d = pair_sum(ab, cd), pair_sum(ac, bd), pair_sum(ad, bc)
        first = change(now, with_c, with_d, pairing_weight(a, b, d, c), pairing_weight(a, c, d, b))
        second = change(now, with_d, with_c, pairing_weight(a, b, c, d), pairing_weight(a, d, c, b))
        return np.array([first, second])


class LengthScorer:
    """Works in floats, and takes lengths within `noise` of each other for equal."""

    def __init__(
        self, distances: Numbers, is_balanced: bool, noise: float, topology: Topology
    ) -> None:
        self._distances, self._is_balanced, self._noise = distances, is_balanced, noise
        self.topology, self._means = topology, Means(distances, is_balanced, topology)

    def move_to(self, topology: Topology) -> None:
        if topology is not self.topology:
            self.topology = topology
            self._means = Means(self._distances, self._is_balanced, topology)

    def score(self) -> float:
        return float(self._means.lengths[branches(self.topology)].sum())

    def placements(self, taxon: int, branches: Indices) -> Numbers:
        """Each tree is measured afresh, which will do for a few taxa."""
        trees = (with_taxon(self.topology, taxon, branch) for branch in branches)
        scorers = (LengthScorer(self._distances, self._is_balanced, 0, tree) for tree in trees)
        score = self.score()
        return np.array([each.score() - score for each in scorers])

    def swaps(self, branches: Indices) -> Numbers:
        first, second = self._means.changes(branches)
        changes = np.array([first, np.where(abs(second - first) <= self._noise, first, second)])
        return np.where(abs(changes) <= self._noise, 0, changes)

    def regrafts(self, reach: int | None) -> Iterable[Moves]:
        """This search has no move but NNI."""
        return ()
