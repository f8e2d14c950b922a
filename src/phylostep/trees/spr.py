"""Climbing by swaps (NNI) and by subtree pruning and regrafting (SPR)."""

from collections.abc import Iterator, Sequence

import numpy as np

from phylostep.data.progress import task
from phylostep.trees.plateau import BestTrees, explore
from phylostep.trees.scorer import NNI_REACH, Moves, Rearranger, Scorer, ScorerOf, nni_moves
from phylostep.trees.splits import Splits
from phylostep.trees.topology import ENDS, Topology, is_inner, splits

NEAR_REACH = 6
# On a large tree, equally good trees are sought only by short moves, since each must be searched.
MOST_TAXA_FOR_FAR_TIES = 60
TIE_REACH = 4


def _improve(scorer: Rearranger, moves: Moves) -> bool:
    """Make the best of `moves`, if it lowers the score."""
    if not moves.can_improve:
        return False
    scorer.move_to(moves.apply(scorer.topology, int(moves.extra.argmin())))
    return True


def _swaps_in_turn(scorer: Rearranger) -> Iterator[Moves]:
    for end in range(len(scorer.topology)):
        ends = np.array([end, scorer.topology[end]])
        if ends[0] < ends[1] and is_inner(ends).all():
            yield nni_moves(scorer, ends[:1])


def one_round(scorer: Rearranger, reach: int | None) -> Iterator[Moves]:
    """Go once round the tree, making the best move of each batch if it helps; and give the batch.

    This is for scores that are too costly to work out for every move after each that is made. Each
    batch of `regrafts` must be for the tree that the scorer stands at by then.
    """
    for moves in _swaps_in_turn(scorer) if reach == NNI_REACH else scorer.regrafts(reach):
        _improve(scorer, moves)
        yield moves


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
