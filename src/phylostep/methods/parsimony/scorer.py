"""Scoring every placement, swap and regraft of a tree without building the trees.

Fitch's score does not depend on the root. So the cost of attaching a subtree to a branch needs
only the state sets on the branch's two sides, and those are kept for every branch.
"""

from collections.abc import Iterator

import numpy as np

from phylostep.data.exact import Indices
from phylostep.methods.parsimony.bits import Bits, Packed
from phylostep.trees.scorer import Moves
from phylostep.trees.topology import (
    ENDS,
    Topology,
    inner_branches,
    is_inner,
    regrafted,
    rootward_ends,
    turn,
)

# Arrays of about this many words stay in the processor's cache.
BATCH_WORDS = 1 << 16


class PackedScorer:
    """A topology and, for each end, the Fitch sets of the subtree on that end's side."""

    def __init__(self, packed: Packed, topology: Topology, sets: Bits | None = None) -> None:
        self.packed = packed
        self.topology = topology
        if sets is None:
            self.sets = np.repeat(packed.tips, ENDS, axis=1)
            self._refresh(np.flatnonzero(topology != np.arange(len(topology))))
        else:
            self.sets = sets

    def move_to(self, topology: Topology) -> None:
        relinked = np.flatnonzero(topology != self.topology)
        self.topology = topology
        self._refresh(relinked)

    def _refresh(self, ends: Indices) -> None:
        """Spread outwards from ends that face something new, for as long as sets change."""
        while len(ends := ends[is_inner(ends)]):
            stale = np.zeros(len(self.topology), dtype=bool)
            ends = turn(ends)
            stale[ends] = stale[turn(ends)] = True
            ends = stale.nonzero()[0]
            fresh = self.packed.join(*self._below(ends))
            changed = np.bitwise_or.reduce(fresh ^ self.sets.take(ends, axis=1)).any(axis=1)
            self.sets[:, ends] = fresh
            ends = self.topology[ends[changed]]

    def _beyond(self, ends: Indices) -> Bits:
        return self.sets.take(self.topology[ends], axis=1)

    def _below(self, ends: Indices) -> tuple[Bits, Bits]:
        left = turn(ends)
        return self._beyond(left), self._beyond(turn(left))

    def score(self) -> int:
        ends = np.array(rootward_ends(self.topology))
        within = self.packed.changes(*self._below(ends[is_inner(ends)])).sum()
        last = self.packed.changes(self.sets[:, ends[:1]], self._beyond(ends[:1]))[0]
        return int(within + last) + self.packed.left_out

    def branch_sets(self, branches: Indices) -> Bits:
        """The sets of a root placed on each branch."""
        return self.packed.join(self.sets.take(branches, axis=1), self._beyond(branches))

    def placements(self, taxon: int, branches: Indices) -> Indices:
        return self.packed.changes(self.branch_sets(branches), self.packed.tips[:, taxon, None])

    def swaps(self, branches: Indices) -> Indices:
        cuts = turn(branches)
        extra = next(self._slide(cuts, branches, turn(cuts))).extra if len(cuts) else cuts
        return extra.reshape(2, -1)

    def regrafts(self, reach: int | None) -> Iterator[Moves]:
        ends = inner_branches(self.topology)
        ends = np.concatenate([ends, self.topology[ends]])
        left = turn(ends)
        right = turn(left)
        starts = np.array([[left, right], [ends, ends], [right, left]]).reshape(3, -1)
        widest = max(1, min(self.packed.n_taxa // 8, 2 ** (reach or 32)))
        batch = max(4, BATCH_WORDS // (widest * max(1, self.packed.words_per_set)))
        for first in range(0, starts.shape[1], batch):
            for distance, moves in enumerate(self._slide(*starts[:, first : first + batch]), 1):
                if distance > 1:
                    yield moves
                if distance == reach:
                    break

    def _slide(self, cuts: Indices, ahead: Indices, behind: Indices) -> Iterator[Moves]:
        """Slide subtrees away from their nodes, one node further each time and down every fork.

        `cuts`, `ahead` and `behind` are the three ends of each such node.
        """
        subtrees, passed = self._beyond(cuts), self._beyond(behind)
        now = self.packed.changes(self.packed.join(passed, self._beyond(ahead)), subtrees)
        which = np.arange(len(cuts))
        while len(going := is_inner(self.topology[ahead]).nonzero()[0]):
            left = turn(self.topology[ahead[going]])
            ahead = np.concatenate([left, turn(left)])
            which = np.concatenate([which[going]] * 2)
            forks = self._beyond(ahead).reshape(len(self.sets), 2, len(going), -1)
            passed = self.packed.join(passed.take(going, axis=1)[:, None], forks[:, ::-1])
            targets = self.packed.join(passed, forks).reshape(len(self.sets), len(ahead), -1)
            passed = passed.reshape(targets.shape)
            then = self.packed.changes(targets, subtrees.take(which, axis=1))
            yield Moves(regrafted, cuts[which], ahead, then - now[which])
