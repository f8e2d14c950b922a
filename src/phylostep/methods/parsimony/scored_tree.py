"""A tree on the way to the answer: how it is drawn, and how its score comes about."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from phylostep.calculation.expression import Quantity
from phylostep.calculation.memory import remembered
from phylostep.data.exact import Indices
from phylostep.data.tree import Tree
from phylostep.methods.fitch.engine import reconstruct
from phylostep.methods.parsimony.bits import Packed
from phylostep.methods.scoring.columns import Columns
from phylostep.stepping.panels import Note, TreePanel
from phylostep.trees.topology import Topology, as_tree, sides

MOST_TAXA_UNROOTED = 7
FIRST_TAXON = 1 << 0


def shape_panel(tree: Tree, n_taxa: int, title: str, fresh: Sequence[int] = ()) -> TreePanel:
    """A tree without lengths, in the layout that will suit it once it has all `n_taxa`."""
    names = [*tree.labels, *[""] * (len(tree.parents) - len(tree.labels))]
    panel = TreePanel(tree, names, title, fresh=fresh, shape_only="cladogram")
    return replace(panel, shape_only="unrooted") if n_taxa <= MOST_TAXA_UNROOTED else panel


class Shape:
    """What is slow to work out about a topology, so that neighboring steps can share it."""

    def __init__(self, topology: Topology, columns: Columns, in_order: Packed) -> None:
        self.topology, self.columns, self._in_order = topology, columns, in_order
        self.tree = as_tree(topology, columns.alignment.labels)

    @cached_property
    def sides(self) -> dict[int, int]:
        return sides(self.topology)

    @cached_property
    def node_of_split(self) -> dict[int, int]:
        return {side: node for node, side in self.tree.splits().items()}

    @cached_property
    def changes(self) -> Indices:
        """At each column, before its weight."""
        patterns, pattern_of = self.columns.patterns, self.columns.pattern_of
        if patterns.ladders:
            return reconstruct(self.tree, patterns).pattern_scores[pattern_of].astype(int)
        return self._in_order.changes_by_bit(self.tree)[pattern_of]


@dataclass(frozen=True, eq=False)
class ScoredTree:
    shape: Shape
    key: str
    value: int

    @property
    def tree(self) -> Tree:
        return self.shape.tree

    @property
    def sides(self) -> dict[int, int]:
        return self.shape.sides

    @property
    def everyone(self) -> int:
        return (1 << len(self.tree.labels)) - 1

    def branch_to(self, group: int) -> int:
        return self.shape.node_of_split[group ^ self.everyone if group & FIRST_TAXON else group]

    def smaller_side(self, end: int) -> int:
        """Of equal sides, the one with the first taxon."""
        both = self.sides[end], self.sides[end] ^ self.everyone
        return min(both, key=lambda group: (group.bit_count(), not group & FIRST_TAXON))

    @remembered
    def changes_at(self, column: int) -> Quantity:
        columns, value = self.shape.columns, int(self.shape.changes[column])
        name = f"{columns.unit}s({columns.name(column)})"
        meaning = "the fewest that this tree needs, by Fitch’s method"
        return Quantity(f"{self.key}:{column}", name, value, meaning=meaning)

    @remembered
    def score(self, name: str = "score") -> Quantity:
        columns = self.shape.columns
        return Quantity(
            f"{self.key}:{name}",
            name,
            self.value,
            lambda: columns.total(f"{columns.unit}s", self.changes_at, self.value),
        )

    def panel(self, title: str, fresh: Sequence[int] = (), notes: Sequence[Note] = ()) -> TreePanel:
        n_taxa = len(self.shape.columns.alignment)
        return replace(shape_panel(self.tree, n_taxa, title, fresh), notes=notes)
