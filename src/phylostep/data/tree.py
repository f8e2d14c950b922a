"""A tree held in flat arrays, so that nothing needs recursion."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Self

import numpy as np

from phylostep.data.exact import Indices, Number, Numbers
from phylostep.data.inner_labels import name_and_support, shortened
from phylostep.data.pruning import pruned
from phylostep.data.taxa import HasTaxa
from phylostep.data.wording import listed_in_quotes

NO_PARENT = -1
MOST_PATHS_A_BLOCK = 100_000


@dataclass(frozen=True, eq=False, repr=False)
class Tree(HasTaxa):
    """Nodes are numbered with the tips first and each child before its parent; the root is last."""

    labels: tuple[str, ...]
    """The tips' names."""
    parents: tuple[int, ...]
    lengths: tuple[Number | None, ...]
    """The branch above each node; None for the root, and where a length is unknown."""
    rooted: bool
    """False where the root is only the node that the tree is written from."""
    inner_labels: tuple[str, ...] = ()
    """The other nodes' labels in order, as `name_and_support` reads them; empty if none has one."""
    notes: tuple[str, ...] = ()
    """Sentences for the user: what was done to read it."""

    reader = "read_tree"

    @property
    def root(self) -> int:
        return len(self.parents) - 1

    def label(self, node: int) -> str:
        tips = len(self.labels)
        if node < tips:
            return self.labels[node]
        return self.inner_labels[node - tips] if self.inner_labels else ""

    @cached_property
    def drawn_labels(self) -> tuple[str, ...]:
        """Every node's label as a picture shows it."""
        inner = map(self.label, range(len(self.labels), len(self.parents)))
        return (*self.labels, *map(shortened, inner))

    def count_below(self, tips: Iterable[int]) -> list[int]:
        """For each node, how many of these tips are at or below it."""
        count = [0] * len(self.parents)
        for tip in tips:
            count[tip] = 1
        for node, parent in enumerate(self.parents[:-1]):
            count[parent] += count[node]
        return count

    @cached_property
    def children(self) -> list[list[int]]:
        """Each node's children, in the order of their first tips."""
        first_tip = list(range(len(self.parents)))
        children: list[list[int]] = [[] for _ in self.parents]
        for node, parent in enumerate(self.parents[:-1]):
            children[parent].append(node)
            first_tip[parent] = min(first_tip[parent], first_tip[node])
        return [sorted(siblings, key=first_tip.__getitem__) for siblings in children]

    def preorder(self, top: int | None = None) -> Iterator[int]:
        stack = [self.root if top is None else top]
        while stack:
            node = stack.pop()
            yield node
            stack.extend(reversed(self.children[node]))

    def tips_below(self, top: int) -> list[int]:
        return sorted(node for node in self.preorder(top) if node < len(self.labels))

    def depths(self) -> list[float]:
        """How far each node is from the root."""
        depths = [0.0] * len(self.parents)
        for node in reversed(range(self.root)):
            depths[node] = depths[self.parents[node]] + float(self.lengths[node] or 0)
        return depths

    def path(self, start: int, end: int) -> list[int]:
        """The branches from one node to another, each named by the node below it."""
        rising, falling = [], []
        while start != end:
            if start < end:
                rising.append(start)
                start = self.parents[start]
            else:
                falling.append(end)
                end = self.parents[end]
        return rising + falling[::-1]

    @cached_property
    def _number_type(self) -> type:
        return object if any(isinstance(length, Fraction) for length in self.lengths) else float

    def path_blocks(self, tips: Sequence[int]) -> Iterator[tuple[Indices, Indices, Numbers]]:
        """Path lengths among `tips` as (rows, columns, lengths), covering each pair once."""
        zero: Numbers = np.zeros(1, dtype=self._number_type)
        below = {tip: (np.array([place]), zero) for place, tip in enumerate(tips)}
        for node, parent in enumerate(self.parents[:-1]):
            if node not in below:
                continue
            places, depths = below.pop(node)
            depths = depths + (self.lengths[node] or 0)
            if parent in below:
                other_places, other_depths = below[parent]
                rows = max(MOST_PATHS_A_BLOCK // len(other_places), 1)
                for start in range(0, len(places), rows):
                    part = slice(start, start + rows)
                    yield places[part], other_places, depths[part, None] + other_depths
                places = np.concatenate([other_places, places])
                depths = np.concatenate([other_depths, depths])
            below[parent] = places, depths

    def path_rows(self) -> Iterator[tuple[int, Numbers]]:
        """Each tip with its path lengths to all tips, as floats.

        They are differences of depths, and so rounded a little more than those of `path_blocks`.
        """
        tips, order = len(self.labels), list(self.preorder())
        depth, count = self.depths(), self.count_below(range(tips))
        in_order = np.array([node for node in order if node < tips])
        depths = np.array(depth[:tips])
        # For each tip, its depth less twice that of the node where its path from here turns.
        rest, first, passed = depths.copy(), [0] * len(order), 0
        for node in order:
            first[node], parent = passed, self.parents[node]
            if parent != NO_PARENT and passed > first[parent]:
                behind = in_order[first[parent] : passed]
                rest[behind] = depths[behind] - 2 * depth[parent]
            if node < tips:
                rest[node] = -depth[node]
                yield node, rest + depth[node]
                passed += 1
            else:
                below = in_order[passed : passed + count[node]]
                rest[below] = depths[below] - 2 * depth[node]

    def highest_pair(
        self,
        score: Callable[[Indices, Indices, Numbers], Numbers],
        above: float,
        among: Indices | None = None,
    ) -> tuple[int, int] | None:
        """The two tips that `score` rates highest in `path_blocks`, if any are over `above`."""
        pair = None
        tips = np.arange(len(self.labels)) if among is None else among
        for row_places, column_places, lengths in self.path_blocks(tips.tolist()):
            rows, columns = tips[row_places], tips[column_places]
            scores = score(rows, columns, lengths)
            row, column = np.unravel_index(scores.argmax(), scores.shape)
            if scores[row, column] > above:
                above, pair = scores[row, column], (int(rows[row]), int(columns[column]))
        return pair and (min(pair), max(pair))

    def path_lengths(self, tips: Sequence[int] | None = None) -> Numbers:
        """The square matrix of path lengths among `tips`, by default all of them."""
        tips = range(len(self.labels)) if tips is None else tips
        square: Numbers = np.zeros((len(tips), len(tips)), dtype=self._number_type)
        for rows, columns, lengths in self.path_blocks(tips):
            square[np.ix_(rows, columns)] = lengths
            square[np.ix_(columns, rows)] = lengths.T
        return square

    def clades(self) -> list[int]:
        """For each node, the tips below it, as the bits of an integer: n² bits in all."""
        tips = len(self.labels)
        below = [1 << node if node < tips else 0 for node in range(len(self.parents))]
        for node, parent in enumerate(self.parents[:-1]):
            below[parent] |= below[node]
        return below

    def with_tips(self, labels: tuple[str, ...]) -> Self:
        """The same tree with its tips numbered in another order."""
        place = {label: tip for tip, label in enumerate(self.labels)}
        order = [*(place[label] for label in labels), *range(len(labels), len(self.parents))]
        return replace(
            self,
            labels=labels,
            parents=tuple(self.parents[node] for node in order),
            lengths=tuple(self.lengths[node] for node in order),
        )

    def among(self, places: Sequence[int]) -> Self:
        return self if len(places) == len(self.labels) else self.pruned_to(places)

    def pruned_to(self, places: Sequence[int]) -> Self:
        """These tips, and only the nodes at which the paths between them fork."""
        twigs = pruned(self.children, self.lengths, self.inner_labels, places, self.rooted)
        parent = {child: node for node, twig in enumerate(twigs) for child in twig.children}
        forks, notes = twigs[len(places) :], list(self.notes)
        names = {name_and_support(label)[0] for label in self.inner_labels}
        if lost := sorted(names - {"", *(twig.name for twig in forks)}):
            notes.append(f"No clade of what is left has the name {listed_in_quotes(lost)}.")
        if len(places) < len(self.labels) and any(twig.support for twig in forks):
            notes.append("The supports were found with all the taxa.")
        labels = tuple(twig.label for twig in forks)
        return replace(
            self,
            labels=tuple(self.labels[tip] for tip in places),
            parents=tuple(parent.get(twig, NO_PARENT) for twig in twigs),
            lengths=tuple(twig.length for twig in twigs),
            inner_labels=labels if any(labels) else (),
            notes=tuple(notes),
        )

    def splits(self) -> dict[int, int]:
        """For each branch, the tips on its side away from tip 0, as in `clades`."""
        below = self.clades()
        return {
            node: side ^ below[-1] if side & 1 else side for node, side in enumerate(below[:-1])
        }
