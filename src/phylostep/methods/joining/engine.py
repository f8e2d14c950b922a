"""Joining pairs until the tree is done. The same code runs on Fractions and on floats."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from phylostep.data.exact import Indices, Number, Numbers
from phylostep.methods.joining.rule import Member, Pair, Rule
from phylostep.methods.joining.search import PairSearch

MOST_CONTENDERS = 64
SHRINK_BELOW = 0.75


class Join(NamedTuple):
    """One round. With the input, these answer any cell of any step."""

    left: int
    right: int
    distance: Number
    lowest: tuple[int, int]
    """The pair that the method picks, which a user may have overruled."""
    contenders: Indices
    """Nodes that may be in a pair tied for the lowest, up to MOST_CONTENDERS."""
    row_sums: Numbers
    """Before the join."""
    new_rows: list[Numbers]
    columns: Indices
    """Where each place is found in those arrays; shared by many rounds."""


class Workspace:
    """Square tables of the active nodes in reading order.

    A new node takes the column of its earlier child, and that is its place for good. The other
    column is left unused until enough of them make it worth copying the rest together.
    """

    def __init__(
        self,
        rule: Rule,
        tables: list[Numbers],
        nodes: Indices,
        places: Indices,
        leaves: Indices,
        noise: float,
    ) -> None:
        self.rule, self.tables = rule, tables
        self.nodes, self.places, self.leaves = nodes, places, leaves
        self.active = len(nodes)
        self.search = PairSearch(tables[0], noise)
        self._use_every_column()

    def _use_every_column(self) -> None:
        self.in_use = np.ones(self.active, dtype=bool)
        self.unused = np.zeros(self.active, dtype=self.tables[0].dtype)
        self.columns = np.zeros(self.places[-1] + 1, dtype=np.intp)
        self.columns[self.places] = np.arange(self.active)
        # Summing afresh also keeps rounding errors from piling up over thousands of rounds.
        self.row_sums = self.tables[0].sum(axis=1)

    def join(self, new_node: int, chosen: tuple[int, int] | None) -> Join:
        divergences = self.rule.divergences(self.row_sums, self.active)
        i, j, contenders = self.search.lowest(divergences + self.unused)
        lowest = int(self.nodes[i]), int(self.nodes[j])
        if chosen:
            i, j = np.isin(self.nodes, chosen).nonzero()[0].tolist()
        pair = self._pair(i, j)
        new_rows = self.rule.new_rows(pair)
        join = Join(
            int(self.nodes[i]),
            int(self.nodes[j]),
            pair.between[0],
            lowest,
            self.nodes[contenders[:MOST_CONTENDERS]],
            self.row_sums,
            new_rows,
            self.columns,
        )
        self._replace(i, j, new_node, pair, new_rows)
        if self.active > self.rule.nodes_left:
            after = self.rule.divergences(self.row_sums, self.active)
            self.search.after_join(i, j, after - divergences + self.unused, after + self.unused)
            if self.active < SHRINK_BELOW * len(self.nodes):
                self._shrink()
        return join

    def _pair(self, i: int, j: int) -> Pair:
        left, right = (
            Member([table[at] for table in self.tables], self.row_sums[at], int(self.leaves[at]))
            for at in (i, j)
        )
        others = self.in_use.copy()
        others[i] = others[j] = False
        return Pair(left, right, [table[i, j] for table in self.tables], others, self.active)

    def _replace(self, i: int, j: int, new_node: int, pair: Pair, new_rows: list[Numbers]) -> None:
        for row in new_rows:
            row *= pair.others
        self.row_sums = self.row_sums + (new_rows[0] - pair.left.rows[0] - pair.right.rows[0])
        self.row_sums[i] = new_rows[0].sum()
        for table, row in zip(self.tables, new_rows, strict=True):
            table[i] = table[:, i] = row
        self.nodes[i] = new_node
        self.leaves[i] += self.leaves[j]
        self.in_use[j], self.unused[j] = False, -np.inf
        self.active -= 1

    def _shrink(self) -> None:
        kept = self.in_use.nonzero()[0]
        self.tables = [_packed(table, kept) for table in self.tables]
        self.nodes, self.places, self.leaves = (
            self.nodes[kept],
            self.places[kept],
            self.leaves[kept],
        )
        self.search.keep(kept, self.tables[0])
        self._use_every_column()


def _packed(table: Numbers, kept: Indices) -> Numbers:
    """The rows and columns `kept`, moved to the front of the table's own memory."""
    packed = table.reshape(-1)[: len(kept) ** 2].reshape(len(kept), len(kept))
    for new, old in enumerate(kept.tolist()):
        packed[new] = table[old].take(kept)
    return packed
