"""Every round of a joining method, in O(n²) memory.

The distance between two nodes never changes while both are active, so it is found in the input
or in the row that the younger of them was born with. Leaves are nodes 0 to n − 1, and round t
makes node n + t.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast

import numpy as np

from phylostep.calculation.number_style import NumberStyle
from phylostep.data.exact import Indices, Number, Numbers
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.tree import NO_PARENT
from phylostep.methods.joining.engine import MOST_CONTENDERS, Join, Workspace
from phylostep.methods.joining.rule import Rule
from phylostep.methods.neighbor_joining.formulas import adjusted_distance


class History:
    def __init__(
        self,
        matrix: DistanceMatrix,
        rule: Rule,
        prefix: Sequence[Join] = (),
        chosen: tuple[int, int] | None = None,
    ) -> None:
        """Keep the rounds in `prefix`, join `chosen` next if it is given, and finish."""
        self.matrix, self.rule = matrix, rule
        self.numbers = matrix.numbers if len(matrix) <= rule.most_exact_taxa else matrix.values
        self.style = NumberStyle.suiting(self.numbers)
        self.taxa = len(matrix)
        self.rounds = max(self.taxa - rule.nodes_left, 0)
        self.joins: list[Join] = []
        nodes = self.taxa + self.rounds
        self.places = np.arange(nodes)
        self.leaves = np.ones(nodes, dtype=np.intp)
        self.last_round = np.full(nodes, self.rounds)
        for join in prefix:
            self._record(join)
        workspace = self._workspace()
        for node in range(self.taxa + len(prefix), nodes):
            self._record(workspace.join(node, chosen))
            chosen = None

    def fork(self, round_: int, pair: tuple[int, int]) -> History:
        return History(self.matrix, self.rule, self.joins[:round_], pair)

    def _record(self, join: Join) -> None:
        round_ = len(self.joins)
        self.places[self.taxa + round_] = self.places[join.left]
        self.leaves[self.taxa + round_] = self.leaves[join.left] + self.leaves[join.right]
        self.last_round[join.left] = self.last_round[join.right] = round_
        self.joins.append(join)

    def _workspace(self) -> Workspace:
        nodes = self.active(len(self.joins))
        tables = [
            self.block(nodes, nodes, table) if self.joins else self.numbers.copy()
            for table in range(self.rule.tables)
        ]
        return Workspace(
            self.rule, tables, nodes, self.places[nodes], self.leaves[nodes], self.style.noise
        )

    def active(self, round_: int) -> Indices:
        """The nodes at the start of a round, in reading order."""
        nodes = (self.last_round[: self.taxa + round_] >= round_).nonzero()[0]
        return nodes[self.places[nodes].argsort()]

    def entry(self, a: int, b: int, table: int = 0) -> Number:
        older, younger = min(a, b), max(a, b)
        if younger < self.taxa:
            return cast(Number, self.numbers[a, b])
        return cast(Number, self._born_with(younger, older, table))

    def _born_with(self, node: int, others: Indices | int, table: int) -> Numbers:
        join = self.joins[node - self.taxa]
        return cast(Numbers, join.new_rows[table][join.columns[self.places[others]]])

    def block(self, rows: Indices, columns: Indices, table: int = 0) -> Numbers:
        """Entries between nodes that are all active in one round."""
        block = self.numbers[np.ix_(self.places[rows], self.places[columns])]
        for view, nodes, others in ((block, rows, columns), (block.T, columns, rows)):
            for at in (nodes >= self.taxa).nonzero()[0].tolist():
                older = (others < nodes[at]).nonzero()[0]
                view[at, older] = self._born_with(nodes[at], others[older], table)
        return block

    def row_sums(self, round_: int, nodes: Indices | int) -> Numbers:
        join = self.joins[round_]
        return cast(Numbers, join.row_sums[join.columns[self.places[nodes]]])

    def ties(self, round_: int) -> tuple[list[tuple[int, int]], bool]:
        """The lowest pairs of a round in reading order, and whether those are surely all."""
        join = self.joins[round_]
        nodes = np.union1d(join.contenders, join.lowest)
        nodes = nodes[self.places[nodes].argsort()]
        r = np.zeros(len(nodes), dtype=self.numbers.dtype)
        r += self.rule.divergences(self.row_sums(round_, nodes), self.taxa - round_)
        adjusted = adjusted_distance(self.block(nodes, nodes), r[:, None], r)
        first, second = (nodes.tolist().index(node) for node in join.lowest)
        tied = np.triu(adjusted <= adjusted[first, second] + self.style.noise, 1)
        pairs = [(a, b) for a, b in nodes[np.argwhere(tied)].tolist()]
        return pairs, len(join.contenders) < MOST_CONTENDERS

    @property
    def is_overruled(self) -> bool:
        """Whether the user joined some pair that was not among the lowest."""
        pairs = ((join.left, join.right) for join in self.joins)
        return any(
            pair != self.joins[round_].lowest and pair not in self.ties(round_)[0]
            for round_, pair in enumerate(pairs)
        )

    def parents(self) -> tuple[int, ...]:
        """Of every node, taking the youngest as the root."""
        root = self.taxa + self.rounds - 1
        return (*np.minimum(self.taxa + self.last_round[:-1], root).tolist(), NO_PARENT)
