"""What a search needs to know of a method, and the moves that it can make from a tree."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Protocol

import numpy as np

from phylostep.data.exact import Indices, Numbers
from phylostep.trees.topology import Topology, inner_branches, swapped

# A move's reach is the most nodes that it takes a subtree past, or None for any number.
NNI_REACH = 1


class Moves(NamedTuple):
    """Rearrangements of one tree: move i is `change(topology, ends[i], targets[i])`."""

    change: Callable[[Topology, int, int], Topology]
    ends: Indices
    targets: Indices
    extra: Numbers
    """What each move adds to the score."""

    def apply(self, topology: Topology, move: int) -> Topology:
        return self.change(topology, int(self.ends[move]), int(self.targets[move]))

    @property
    def can_improve(self) -> bool:
        return bool(self.extra.min(initial=0) < 0)


class Rearranger(Protocol):
    """Stands at one tree, and says what each change would add to its score. Lower is better.

    A change that adds only rounding error must be given as 0, or a search may go round in circles.
    """

    topology: Topology

    def move_to(self, topology: Topology) -> None: ...

    def score(self) -> float: ...

    def swaps(self, branches: Indices) -> Numbers:
        """For `swapped`: a row for each of the two alternatives, and a column for each branch."""

    def regrafts(self, reach: int | None) -> Iterable[Moves]:
        """For each `regrafted` past 2 to `reach` nodes, in batches that may never be asked for."""


class Scorer(Rearranger, Protocol):
    """One that can also build a tree, a taxon at a time."""

    def placements(self, taxon: int, branches: Indices) -> Numbers:
        """For `with_taxon` on each branch."""


ScorerOf = Callable[[Topology], Scorer]


def nni_moves(scorer: Rearranger, ends: Indices | None = None) -> Moves:
    """At these inner branches, or else at all."""
    ends = inner_branches(scorer.topology) if ends is None else ends
    alternatives = np.arange(2).repeat(len(ends))
    return Moves(swapped, np.tile(ends, 2), alternatives, scorer.swaps(ends).ravel())


def moves_within(scorer: Scorer, reach: int | None) -> Iterator[Moves]:
    yield nni_moves(scorer)
    if reach != NNI_REACH:
        yield from scorer.regrafts(reach)
