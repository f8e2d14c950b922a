"""Every round of a joining method, in O(n²) memory.

The distance between two nodes never changes while both are active, so it is found in the input
or in the row that the younger of them was born with. Leaves are nodes 0 to n − 1, and round t
makes node n + t.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import cast

import numpy as np

from phylostep.calculation.number_style import NumberStyle
from phylostep.data.exact import Indices, Number, Numbers
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.progress import task
from phylostep.data.tree import NO_PARENT, Tree
from phylostep.methods.joining.engine import Join, Workspace
from phylostep.methods.joining.picking import partly_adjusted, ties_with
from phylostep.methods.joining.rule import Rounds, Rule, joined_tree
from phylostep.methods.joining.search import MOST_CONTENDERS

ROWS_A_COPY = 1024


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
        if not rule.has_friendly_fractions:
            self.style = replace(self.style, prefers_fractions=False)
        self.taxa = len(matrix)
        self.rounds = max(self.taxa - rule.nodes_left, 0)
        self._take(list(prefix))
        if len(prefix) < self.rounds:
            self._take([*prefix, *self._later_joins(chosen)])

    def _take(self, joins: list[Join]) -> None:
        places, leaves = list(range(self.taxa)), [1] * self.taxa
        last_round = [self.rounds] * (self.taxa + self.rounds)
        for round_, join in enumerate(joins):
            places.append(places[join.left])
            leaves.append(leaves[join.left] + leaves[join.right])
            last_round[join.left] = last_round[join.right] = round_
        self.joins = joins
        self.places: Indices = np.array(places)
        self.leaves: Indices = np.array(leaves)
        self.last_round: Indices = np.array(last_round)

    def _later_joins(self, chosen: tuple[int, int] | None) -> list[Join]:
        done, rule = len(self.joins), self.rule
        nodes = self.active(done)
        tables = np.empty((rule.tables, len(nodes), len(nodes)), dtype=self.numbers.dtype)
        for table, room in enumerate(tables):
            for start in range(0, len(nodes), ROWS_A_COPY):
                rows = slice(start, start + ROWS_A_COPY)
                room[rows] = self.block(nodes[rows], nodes, table) if done else self.numbers[rows]
        workspace = Workspace(
            rule, tables, nodes, self.places[nodes], self.leaves[nodes], self.style.noise
        )
        joins: list[Join] = []
        with task("Joining", self.rounds - done) as advance:
            for round_ in range(done, self.rounds):
                joins.append(workspace.join(self.taxa + round_, None if joins else chosen))
                advance()
        return joins

    def active(self, round_: int) -> Indices:
        """The nodes at the start of a round, in reading order."""
        nodes = (self.last_round[: self.taxa + round_] >= round_).nonzero()[0]
        return nodes[self.places[nodes].argsort()]

    def others(self, round_: int) -> Indices:
        """Those of a round's nodes that it does not join."""
        nodes = self.active(round_)
        return nodes[self.last_round[nodes] > round_]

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
        r = self.rule.divergences(self.row_sums(round_, nodes), self.taxa - round_)
        block = self.block(nodes, nodes)
        first, second = (nodes.tolist().index(node) for node in join.lowest)
        least = self.rule.criterion(block[first, second], r[first], r[second])
        tied = np.triu(ties_with(least, partly_adjusted(block, r), r[:, None], self.style.noise), 1)
        pairs = [(a, b) for a, b in nodes[np.argwhere(tied)].tolist()]
        return pairs, len(join.contenders) < MOST_CONTENDERS

    def tree(self, branches: Callable[[Rounds, int], Numbers] | None = None) -> Tree:
        """`branches` is the rule's own, written in another way."""
        joins, kind = self.joins, self.numbers.dtype
        if self.taxa == self.rule.nodes_left == 2:
            # Newick has no way to write a lone edge, so two taxa hang from its middle.
            half = self.entry(0, 1) / 2
            return Tree(self.matrix.labels, (2, 2, NO_PARENT), (half, half, None), rooted=False)
        rounds = Rounds(
            np.array([(join.left, join.right) for join in joins], dtype=np.intp).reshape(-1, 2),
            np.array([join.distance for join in joins], dtype=kind),
            np.array([join.pair_sums for join in joins], dtype=kind).reshape(-1, 2),
        )
        last = self.active(self.rounds).tolist()
        last_edge = self.entry(*last) if len(last) == 2 else 0
        lengths = (branches or self.rule.branches)(rounds, self.taxa)
        return joined_tree(self.matrix.labels, rounds.pairs, lengths, last_edge, self.style.noise)
