"""The ways back through a filled table, each of which spells one best alignment."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from phylostep.data.errors import InputError
from phylostep.data.progress import task
from phylostep.methods.align.recurrence import gap_extended, gap_opened, paired
from phylostep.methods.align.table import MOST_STARTS, Table
from phylostep.stepping.grid import Cell, Move

# Besides twice the length of a path. Past that, the count of paths is only a lower bound.
MOST_PLACES_EXPLORED = 10_000


class Place(NamedTuple):
    """A cell, and how a path may go on from it. One that has come along a gap may have to stay
    in it, since the cost of opening the gap is still to be accounted for."""

    i: int
    j: int
    is_free: bool = True
    """Whether it may follow the cell's own arrows."""
    in_gap: Move | None = None
    """The gap that it may stay in."""

    @property
    def cell(self) -> Cell:
        return self.i, self.j


class Path(NamedTuple):
    places: list[Place]
    """From the end of the alignment to its beginning."""
    moves: list[Move]
    """One fewer."""


class Ties(NamedTuple):
    alignments: int
    """How many have the best score."""
    is_exact: bool
    moves: Mapping[Cell, set[Move]]
    """Those that any of them makes."""


class WaysBack:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._onward: dict[Place, dict[Move, Place]] = {}

    def arrows(self, i: int, j: int) -> list[Move]:
        """Where a cell's best score comes from. Of tied moves, the first is taken."""
        table, scores = self.table, self.table.scores
        if not (i and j):
            return [] if scores.local or scores.free_ends or i == j else ["up" if i else "left"]
        best, up, left = table.layers(i, j)
        if scores.local and best == 0:
            return []
        diagonal = paired(table.best(i - 1, j - 1), table.pair_score(i, j))
        totals: dict[Move, int] = {"diagonal": diagonal, "up": up, "left": left}
        return [move for move, total in totals.items() if total == best]

    def onward(self, place: Place) -> dict[Move, Place]:
        """Where each move that keeps the best score leads."""
        if place not in self._onward:
            i, j, is_free, in_gap = place
            moves = self.arrows(i, j) if is_free else []
            if in_gap and in_gap not in moves:
                moves.append(in_gap)
            if self.table.scores.free_ends:
                # Along the last row or column, that would only spell a free end a second time.
                rows, columns = self.table.corner
                moves = [m for m in moves if (m, i) != ("left", rows) and (m, j) != ("up", columns)]
            self._onward[place] = {
                move: self._after(i, j, move) for move in sorted(moves, key=_rank)
            }
        return self._onward[place]

    def _after(self, i: int, j: int, move: Move) -> Place:
        before = neighbour(i, j, move)
        scores = self.table.scores
        if move == "diagonal" or not (all(before) and scores.gap_open):
            return Place(*before)
        layer = 1 if move == "up" else 2
        here, there = self.table.layers(i, j)[layer], self.table.layers(*before)
        was_opened = here == gap_opened(there[0], scores.gap_open, scores.gap)
        was_extended = here == gap_extended(there[layer], scores.gap)
        return Place(*before, was_opened, move if was_extended else None)

    @cached_property
    def starts(self) -> list[Cell]:
        """A local alignment with nothing in it starts and ends at the first cell."""
        if not self.table.scores.free_ends:
            return self.table.starts or [(0, 0)]
        starts = self.table.starts
        if self.table.scores.gap or self.table.scores.gap_open:
            return starts
        # Gaps cost nothing anywhere, so the last diagonal move may be far from the corner.
        return [each for each in starts if not all(each) or self.onward(Place(*each))]

    def follow(self, start: int, turns: Mapping[int, str]) -> Path:
        """`turns` are the moves to take in ties, by how many moves come before them."""
        places, moves = [Place(*self.starts[start])], list[Move]()
        with task("Following the arrows back", places[0].i) as advance:
            while onward := self.onward(places[-1]):
                wanted = turns.get(len(moves))
                moves.append(next((move for move in onward if move == wanted), next(iter(onward))))
                places.append(onward[moves[-1]])
                advance(places[-2].i - places[-1].i)
        for at, move in turns.items():
            if at not in range(len(moves)) or moves[at] != move:
                raise InputError(
                    f'No best alignment has "{move}" as move {at + 1} of its way back.'
                )
        return Path(places, moves)

    @cached_property
    def ties(self) -> Ties:
        """Paths are counted from the bottom row up, which is the order the table is quick in."""
        counts = Counter(Place(*each) for each in self.starts)
        waiting = [(-each.i, -each.j, at, each) for at, each in enumerate(counts)]
        heapify(waiting)
        finished, moves, arrivals = 0, dict[Cell, set[Move]](), len(waiting)
        while waiting and arrivals < MOST_PLACES_EXPLORED + 2 * sum(self.table.corner):
            *_, place = heappop(waiting)
            count, onward = counts.pop(place), self.onward(place)
            finished += 0 if onward else count
            moves.setdefault(place.cell, set()).update(onward)
            for later in onward.values():
                if later not in counts:
                    heappush(waiting, (-later.i, -later.j, arrivals := arrivals + 1, later))
                counts[later] += count
        is_exact = not waiting and len(self.table.starts) < MOST_STARTS
        return Ties(finished + counts.total(), is_exact, moves)

    def column(self, place: Place, move: Move) -> tuple[str, str]:
        """What a move writes into the alignment."""
        upper = "-" if move == "left" else self.table.first[place.i - 1]
        return upper, "-" if move == "up" else self.table.second[place.j - 1]

    def rows(self, path: Path) -> tuple[str, str]:
        """The alignment that a path spells, with any free ends."""
        columns = list(map(self.column, path.places, path.moves))[::-1]
        if self.table.scores.free_ends:
            first, second = self.table.first, self.table.second
            head, tail = path.places[-1], path.places[0]
            columns[:0] = _overhang(first[: head.i], second[: head.j])
            columns += _overhang(first[tail.i :], second[tail.j :])
        return "".join(each[0] for each in columns), "".join(each[1] for each in columns)


def neighbour(i: int, j: int, move: Move) -> Cell:
    return i - (move != "left"), j - (move != "up")


def _rank(move: Move) -> int:
    return ("diagonal", "up", "left").index(move)


def _overhang(first: str, second: str) -> list[tuple[str, str]]:
    return [(letter, "-") for letter in first] + [("-", letter) for letter in second]
