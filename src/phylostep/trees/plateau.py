"""Collecting the equally good trees around a tree that no single move improves."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from phylostep.data.progress import task, tracked
from phylostep.trees.scorer import Moves, Scorer, ScorerOf, moves_within, nni_moves
from phylostep.trees.splits import Splits
from phylostep.trees.topology import Topology, sides, splits

MOST_TREES = 100


@dataclass(frozen=True, eq=False)
class BestTrees:
    score: float
    topologies: tuple[Topology, ...]
    capped: bool
    """Whether more equally good trees were found than were kept."""


class Route(NamedTuple):
    """A tree, and the moves that lead to it: each an end and a target, as in `Moves`."""

    topology: Topology
    moves: tuple[tuple[int, int], ...]

    def then(self, moves: Moves, move: int) -> Route:
        made = int(moves.ends[move]), int(moves.targets[move])
        return Route(moves.change(self.topology, *made), (*self.moves, made))


def explore(
    scorer: Scorer, starts: Sequence[Topology], reach: int | None, most_trees: int
) -> BestTrees | Route:
    """Every tree as good as `starts` that ties lead to, or else the way to a better one."""
    distinct = {splits(start): start for start in starts}
    seen = set(distinct)
    queue = [Route(start, ()) for start in distinct.values()]
    with task("Collecting equally good trees") as advance:
        for visited, route in enumerate(queue):
            scorer.move_to(route.topology)
            for moves in moves_within(scorer, reach):
                if moves.can_improve:
                    return route.then(moves, int(moves.extra.argmin()))
                for move in np.flatnonzero(moves.extra == 0).tolist():
                    if len(queue) > most_trees:
                        break
                    onward = route.then(moves, move)
                    if (key := splits(onward.topology)) not in seen:
                        seen.add(key)
                        queue.append(onward)
            if visited + 1 == most_trees:
                break
            advance()
    kept = tuple(route.topology for route in queue[:most_trees])
    return BestTrees(scorer.score(), kept, capped=len(queue) > most_trees)


def strict_consensus(best: BestTrees, scorer_of: ScorerOf) -> Splits:
    """The splits of every best tree.

    Trees past the cap were not kept, but a branch that an equally good NNI removes is known to be
    missing from one of them.
    """
    shared = frozenset.intersection(*map(splits, best.topologies))
    if best.capped:
        scorer = scorer_of(best.topologies[0])
        for topology in tracked("Finding the consensus", best.topologies):
            scorer.move_to(topology)
            swaps, side_of = nni_moves(scorer), sides(topology)
            tied = swaps.ends[swaps.extra == 0]
            shared -= {side_of[end] for end in [*tied.tolist(), *topology[tied].tolist()]}
    return shared
