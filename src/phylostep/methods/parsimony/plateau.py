"""Collecting the equally good trees around a tree that no single move improves."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from phylostep.data.progress import task
from phylostep.methods.parsimony.scorer import Moves, Scorer
from phylostep.trees.topology import Topology, splits

MOST_TREES = 100

Neighbourhood = Callable[[Scorer], Iterable[Moves]]


@dataclass(frozen=True, eq=False)
class BestTrees:
    score: int
    topologies: tuple[Topology, ...]
    capped: bool
    """Whether more equally good trees were found than were kept."""


@dataclass(frozen=True, eq=False)
class WayDown:
    """A better tree, and the moves that lead to it through equally good ones."""

    topology: Topology
    moves: tuple[tuple[int, int], ...]
    """Each is an end and a target; see `Moves`."""


def by_nni(scorer: Scorer) -> Iterable[Moves]:
    return [scorer.swaps()]


def by_spr(scorer: Scorer, reach: int | None = None) -> Iterable[Moves]:
    yield scorer.swaps()
    yield from scorer.regrafts(reach)


def explore(
    scorer: Scorer, starts: Sequence[Topology], neighbourhood: Neighbourhood, most_trees: int
) -> BestTrees | WayDown:
    """Walk from equally good `starts` to every tree as good, unless a better one turns up."""
    distinct = {splits(start): start for start in starts}
    seen = set(distinct)
    queue: list[tuple[Topology, tuple[tuple[int, int], ...]]]
    queue = [(start, ()) for start in distinct.values()]
    with task("Collecting equally good trees") as advance:
        for visited, (topology, path) in enumerate(queue):
            scorer.move_to(topology)
            for moves in neighbourhood(scorer):
                if moves.extra.min(initial=0) < 0:
                    best = int(moves.extra.argmin())
                    way = (*path, _named(moves, best))
                    return WayDown(moves.apply(topology, best), way)
                for move in np.flatnonzero(moves.extra == 0).tolist():
                    if len(queue) > most_trees:
                        break
                    neighbour = moves.apply(topology, move)
                    if (key := splits(neighbour)) not in seen:
                        seen.add(key)
                        queue.append((neighbour, (*path, _named(moves, move))))
            if visited + 1 == most_trees:
                break
            advance()
    kept = tuple(topology for topology, _ in queue[:most_trees])
    return BestTrees(scorer.score(), kept, capped=len(queue) > most_trees)


def _named(moves: Moves, move: int) -> tuple[int, int]:
    return int(moves.ends[move]), int(moves.targets[move])
