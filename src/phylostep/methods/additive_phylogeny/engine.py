"""The taxa come off from the last to the third, and go back on in the other order."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from phylostep.calculation.expression import Phrase, Quantity, Sum
from phylostep.calculation.memory import remembered
from phylostep.data.exact import Indices, Number, Numbers
from phylostep.data.progress import tracked
from phylostep.data.tree import NO_PARENT, Tree
from phylostep.methods.additive_phylogeny import formulas
from phylostep.methods.fitting.formulas import limb_length
from phylostep.methods.fitting.given import GivenDistances

MOST_TAXA_IN_A_MINIMUM = 4
Pair = tuple[int, int]
Hanging = dict[int, tuple[int, Quantity]]
"""For each node, its neighbor on the way to taxon 0, and the branch between them."""


class Attachment(NamedTuple):
    past: Quantity
    """How far the spot is beyond the last node on the way to it."""
    rest: Quantity | None
    """The other piece of the branch that is cut; None if the spot is at a fork."""
    changes: Hanging


@dataclass(eq=False)
class Limbs:
    """Taxon j's turn is among the taxa before it. The fork that it makes is node `taxa + j`."""

    given: GivenDistances
    allowed: Number
    """Lengths that differ by no more than this are equal."""
    chosen: Mapping[int, Pair]
    """By taxon, a pair to take instead of the first that ties."""

    def candidates(self, j: int, rows: Indices, columns: Indices) -> Numbers:
        d = self.given.numbers
        found: Numbers = limb_length(
            d[rows, j, None], d[j, columns], self.given.block(rows, columns)
        )
        return found

    def first_pair(self, j: int) -> Pair:
        """Some path from taxon 0 passes every point of a tree, so one row is enough to search."""
        row = self.candidates(j, np.array([0]), np.arange(1, j))[0]
        return 0, 1 + int(np.argmax(row <= row.min() + self.allowed))

    @remembered
    def pair(self, j: int) -> Pair:
        return self.chosen.get(j) or self.first_pair(j)

    def ties(self, j: int) -> Indices:
        """A row for each pair that gives the limb length, in reading order."""
        lowest = self.candidate(j, *self.first_pair(j)).value + self.allowed
        return np.argwhere(np.triu(self.candidates(j, np.arange(j), np.arange(j)) <= lowest, 1))

    @remembered
    def candidate(self, j: int, i: int, k: int) -> Quantity:
        d = self.given.distance
        line = limb_length(d(i, j), d(j, k), d(i, k))
        name = f"{self.given.labels[j]} to {self.given.pair_name((i, k))}"
        value = self._tidied(line.value)
        return Quantity(f"to:{j}:{i}:{k}", name, value, lambda: line, nodes=(i, k))

    def _tidied(self, length: Number) -> Number:
        """Rounding must not make a length of 0 negative."""
        return length if length > self.allowed else type(length)(0)

    @remembered
    def limb(self, j: int) -> Quantity:
        lowest = self.candidate(j, *self.pair(j))

        def line() -> Phrase:
            pairs = combinations(range(j), 2) if j <= MOST_TAXA_IN_A_MINIMUM else [self.pair(j)]
            every = reduce(np.minimum, (self.candidate(j, *pair) for pair in pairs))  # type: ignore
            return Phrase("the lowest in the table", every)

        return Quantity(f"limb:{j}", self.given.named("limb", j), lowest.value, line, nodes=(j,))

    @remembered
    def bald(self, j: int, i: int) -> Quantity:
        line = formulas.bald_distance(self.given.distance(i, j), self.limb(j))
        key, name = f"bald:{j}:{i}", self.given.named("bald", i, j)
        return Quantity(key, name, self._tidied(line.value), lambda: line, nodes=(i, j))

    @remembered
    def x(self, j: int) -> Quantity:
        """How far along its path j is attached."""
        bald = self.bald(j, self.pair(j)[0])
        return Quantity.worked(f"x:{j}", self.given.named("x", j), bald, nodes=bald.nodes)

    @cached_property
    def attachments(self) -> dict[int, Attachment]:
        hanging, made = self._hanging(0), {}
        for j in tracked("Attaching taxa", range(2, self.given.taxa)):
            made[j] = self._attach(j, hanging)
            hanging |= made[j].changes
        return made

    def _hanging(self, taxa: int) -> Hanging:
        """The tree of the first so many taxa, or of two."""
        hanging = {1: (0, self.given.distance(0, 1))}
        for j in range(2, taxa):
            hanging |= self.attachments[j].changes
        return hanging

    def _attach(self, j: int, hanging: Hanging) -> Attachment:
        taxa, x, way = self.given.taxa, self.x(j), list(_way(hanging, *self.pair(j)))
        passed: list[Quantity] = []
        walked: Number = 0
        for _, far, below in way:
            branch = hanging[below][1]
            if far < taxa or walked + branch.value > x.value + self.allowed:
                break
            passed.append(branch)
            walked += branch.value
        near = way[len(passed)][0]
        total = Sum("the branches passed", len(passed), passed.__getitem__, walked)
        line = formulas.past_last_node(x, total)
        name = self.given.named("past", j)
        past = Quantity(f"past:{j}", name, self._tidied(line.value), lambda: line)
        if near >= taxa and not past.value:
            return Attachment(past, None, {j: (near, self.limb(j))})
        other = formulas.rest_of_branch(branch, past)
        name = self.given.named("rest", j)
        rest = Quantity(f"rest:{j}", name, self._tidied(other.value), lambda: other)
        fork, above = taxa + j, hanging[below][0]
        lower, upper = (past, rest) if below == near else (rest, past)
        changes = {j: (fork, self.limb(j)), below: (fork, lower), fork: (above, upper)}
        return Attachment(past, rest, changes)

    def grown(self, taxa: int) -> tuple[Tree, list[Quantity]]:
        """The tree of three or more of the first taxa, and the length of each branch."""
        hanging = self._hanging(taxa)
        children: dict[int, list[int]] = {}
        for node, (above, _) in hanging.items():
            children.setdefault(above, []).append(node)
        forks = list(children[0])
        for fork in forks:
            forks += [child for child in children[fork] if child in children]
        # The tree is written from the fork next to taxon 0.
        hanging[0] = forks[0], hanging[forks[0]][1]
        order = [*range(taxa), *reversed(forks)]
        number = {node: place for place, node in enumerate(order)}
        parents = [number[hanging[node][0]] for node in order[:-1]]
        branches = [hanging[node][1] for node in order[:-1]]
        lengths = (*(each.value for each in branches), None)
        return Tree(self.given.labels[:taxa], (*parents, NO_PARENT), lengths, False), branches


def _way(hanging: Hanging, start: int, end: int) -> Iterator[tuple[int, int, int]]:
    """For each branch on a path: the nodes before and after it, and the one that hangs by it."""
    up, down = [start], [end]
    for nodes in (up, down):
        while nodes[-1] in hanging:
            nodes.append(hanging[nodes[-1]][0])
    while len(up) > 1 and len(down) > 1 and up[-2] == down[-2]:
        del up[-1], down[-1]
    yield from ((near, far, near) for near, far in pairwise(up))
    yield from ((near, far, far) for near, far in pairwise(reversed(down)))
