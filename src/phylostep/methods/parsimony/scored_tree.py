"""A tree on the way to the answer: how it is drawn, and how its score comes about."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from phylostep.calculation.expression import Quantity
from phylostep.calculation.memory import remembered
from phylostep.data.exact import Indices
from phylostep.methods.fitch.engine import reconstruct
from phylostep.methods.parsimony.bits import Packed
from phylostep.methods.scoring.columns import Columns
from phylostep.stepping.panels import Note, Option, TreePanel
from phylostep.trees.showing import shape_panel
from phylostep.trees.splits import tips_in
from phylostep.trees.topology import Topology, as_tree, branches, sides

FIRST_TAXON = 1 << 0


def group_name(group: int, labels: Sequence[str]) -> str:
    names = [labels[taxon] for taxon in tips_in(group)]
    if len(names) == 1:
        # A bare number would be mistaken for a score.
        return f"taxon {names[0]}" if names[0].isdecimal() else names[0]
    if len(names) == 2 or sum(map(len, names)) + len(names) <= 16:
        return f"({', '.join(names)})"
    return f"({names[0]} + {len(names) - 1:,} more)"


class Shape:
    """What is slow to work out about a topology, so that neighboring steps can share it."""

    def __init__(self, topology: Topology, columns: Columns, in_order: Packed) -> None:
        self.topology, self.columns, self._in_order = topology, columns, in_order
        self.tree = as_tree(topology, columns.alignment.labels)
        self.everyone = (1 << len(self.tree.labels)) - 1

    @cached_property
    def sides(self) -> dict[int, int]:
        return sides(self.topology)

    @cached_property
    def _node_of_split(self) -> dict[int, int]:
        return {side: node for node, side in self.tree.splits().items()}

    def branch_to(self, group: int) -> int:
        return self._node_of_split[group ^ self.everyone if group & FIRST_TAXON else group]

    @cached_property
    def places(self) -> list[int]:
        """For each branch, its smaller side; of equal sides, the one with the first taxon."""

        def size(group: int) -> tuple[int, bool]:
            return group.bit_count(), not group & FIRST_TAXON

        own_sides = (self.sides[end] for end in branches(self.topology).tolist())
        return [min(side, side ^ self.everyone, key=size) for side in own_sides]

    @cached_property
    def changes(self) -> Indices:
        """At each column, before its weight."""
        patterns, pattern_of = self.columns.patterns, self.columns.pattern_of
        if patterns.ladders:
            return reconstruct(self.tree, patterns).pattern_scores[pattern_of]
        return self._in_order.changes_by_bit(self.tree)[pattern_of]


@dataclass(frozen=True, eq=False)
class ScoredTree:
    shape: Shape
    key: str
    value: int

    @remembered
    def changes_at(self, column: int) -> Quantity:
        columns, value = self.shape.columns, int(self.shape.changes[column])
        name = f"{columns.units}({columns.name(column)})"
        meaning = "the fewest that this tree needs, by Fitch’s method"
        return Quantity(f"{self.key}:{column}", name, value, meaning=meaning)

    @remembered
    def score(self, name: str = "score") -> Quantity:
        columns = self.shape.columns
        total = columns.total(columns.units, self.changes_at, self.value)
        return Quantity.worked(f"{self.key}:{name}", name, total)

    def note(self, group: int, score: Quantity, offer: Option | None) -> Note:
        """On the branch to a group."""
        return Note(self.shape.branch_to(group), (score,), on_branch=True, option=offer)

    def panel(self, title: str, fresh: Sequence[int] = (), notes: Sequence[Note] = ()) -> TreePanel:
        n_taxa = len(self.shape.columns.alignment)
        return replace(shape_panel(self.shape.tree, title, fresh, n_taxa), notes=notes)
