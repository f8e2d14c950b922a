"""The groups that equally good trees share, found without listing the trees.

Five branches that can each be drawn three ways make 243 equally good trees, which have only 15
groups between them at those branches. So a tree is searched only if it brings a new group.
"""

from collections import deque
from collections.abc import Iterable

import numpy as np

from phylostep.trees.scorer import Scorer, moves_within
from phylostep.trees.splits import Splits
from phylostep.trees.topology import Topology, siblings, sides, splits, swapped


class TiedTrees:
    def __init__(self, start: Topology, most_trees: int) -> None:
        self.start, self.most_trees = start, most_trees
        self.waiting: deque[Topology] = deque()
        """The trees still to be searched, once `start` has been."""
        self.shared = splits(start)
        self._met, self._kept = set(self.shared), 1

    def meet(self, tree: Topology) -> None:
        groups = splits(tree)
        self.shared &= groups
        if not groups <= self._met:
            self._keep(tree, groups)

    def meet_swaps(self, tree: Topology, swaps: list[tuple[int, int]]) -> None:
        """`meet` for each branch and alternative, but quicker: a swap changes only one group."""
        side_of = sides(tree) if swaps else {}
        for branch, alternative in swaps:
            across = tree.item(branch)
            self.shared -= {side_of[branch], side_of[across]}
            stays, comes = siblings(branch)[0], siblings(across)[alternative]
            group = side_of[tree.item(stays)] | side_of[tree.item(comes)]
            if group & 1:
                group ^= side_of[branch] | side_of[across]
            if group not in self._met:
                self._keep(swapped(tree, branch, alternative), [group])

    def _keep(self, tree: Topology, groups: Iterable[int]) -> None:
        if self._kept < self.most_trees:
            self._kept += 1
            self.waiting.append(tree)
            self._met.update(groups)


def _better_tree(scorer: Scorer, ties: TiedTrees, reach: int | None) -> Topology | None:
    ties.waiting.append(ties.start)
    while ties.waiting:
        scorer.move_to(tree := ties.waiting.popleft())
        tied = []
        for moves in moves_within(scorer, reach):
            if moves.can_improve:
                return moves.apply(tree, int(moves.extra.argmin()))
            tied += [(moves, move) for move in np.flatnonzero(moves.extra == 0).tolist()]
        for moves, move in tied:
            ties.meet(moves.apply(tree, move))
    return None


def shared_after_regrafts(scorer: Scorer, ties: TiedTrees, reach: int | None) -> Splits:
    """From the start of `ties`. The other trees that swaps have searched are not searched again."""
    while (better := _better_tree(scorer, ties, reach)) is not None:
        ties = TiedTrees(better, ties.most_trees)
    return ties.shared
