"""Subtree pruning and regrafting (SPR), for searches that keep no record of their moves."""

from collections.abc import Sequence

from phylostep.data.progress import task
from phylostep.trees.plateau import BestTrees, explore
from phylostep.trees.scorer import Moves, Scorer, ScorerOf, nni_moves
from phylostep.trees.splits import Splits
from phylostep.trees.topology import ENDS, Topology, splits

NEAR_REACH = 6
# On a large tree, equally good trees are sought only by short moves, since each must be searched.
MOST_TAXA_FOR_FAR_TIES = 60
TIE_REACH = 4


def _improve(scorer: Scorer, moves: Moves) -> bool:
    """Make the best of `moves`, if it lowers the score."""
    if not moves.can_improve:
        return False
    scorer.move_to(moves.apply(scorer.topology, int(moves.extra.argmin())))
    return True


def descend(scorer: Scorer, reach: int | None, dead_ends: set[Splits]) -> None:
    """Rearrange until nothing helps, trying near moves first because they are cheap to score.

    `dead_ends` remembers the trees where that happened, so that none is examined twice.
    """
    with task("Moving subtrees") as advance:
        while True:
            advance()
            while _improve(scorer, nni_moves(scorer)):
                pass
            if (key := splits(scorer.topology)) in dead_ends:
                return
            if not any(_improve(scorer, moves) for moves in scorer.regrafts(reach)):
                dead_ends.add(key)
                return


def spr(scorer_of: ScorerOf, starts: Sequence[Topology], most_trees: int) -> BestTrees:
    """From equally good `starts` to a tree that no SPR improves, and others as good."""
    scorer = scorer_of(starts[0])
    tie_reach = None if len(starts[0]) // ENDS <= MOST_TAXA_FOR_FAR_TIES else TIE_REACH
    while True:
        score = scorer.score()
        for reach in (NEAR_REACH, None):
            descend(scorer, reach, set())
        if scorer.score() < score:
            starts = [scorer.topology]
        found = explore(scorer, starts, tie_reach, most_trees)
        if isinstance(found, BestTrees):
            return found
        starts = [found.topology]
        scorer.move_to(found.topology)
