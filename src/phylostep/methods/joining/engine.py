"""Joining pairs until the tree is done. The same code runs on Fractions and on floats."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from phylostep.data.exact import Indices, Number, Numbers
from phylostep.methods.joining.rule import Pair, Rule
from phylostep.methods.joining.search import ClosestPairSearch, PairSearch

# Row sums are taken afresh at each shrinking, so changing this would change their last digits.
SHRINK_BELOW = 0.75
# The row sum or r of a column that is out of use: below any real one, yet safe to calculate with.
UNUSED = -1e300


class Join(NamedTuple):
    """One round. With the input, these answer any cell of any step."""

    left: int
    right: int
    distance: Number
    pair_sums: tuple[Number, Number]
    lowest: tuple[int, int]
    """The pair that the method picks, which a user may have overruled."""
    contenders: Indices
    """Nodes that may be in a pair tied with the lowest, up to MOST_CONTENDERS."""
    row_sums: Numbers
    """Before the join."""
    new_rows: Numbers
    """The new node's row of each table."""
    columns: Indices
    """Where each place is found in those arrays; shared by many rounds."""


@dataclass(eq=False)
class Workspace:
    """Square tables of the active nodes in reading order.

    A new node takes the column of its earlier child, and that is its place for good. The other
    column is left unused until enough of them make it worth copying the rest together.
    """

    rule: Rule
    tables: Numbers
    nodes: Indices
    places: Indices
    leaves: Indices
    noise: float

    def __post_init__(self) -> None:
        self.active, self.newest = len(self.nodes), 0
        self._use_every_column()
        search = PairSearch if self.rule.has_divergences else ClosestPairSearch
        self.search = search(self.rule, self.tables[0], self.r, self.noise)

    def _use_every_column(self) -> None:
        width, kind = self.active, self.tables.dtype
        self.in_use = np.ones(width, dtype=kind)
        self.columns = np.zeros(self.places[-1] + 1, dtype=np.intp)
        self.columns[self.places] = np.arange(width)
        self.rounds_left = rounds = int(width * (1 - SHRINK_BELOW)) + 1
        # One block for all the rounds at this width is far quicker to get than a row at a time.
        self.new_rows = np.empty((rounds, len(self.tables), width), dtype=kind)
        if self.rule.has_divergences:
            self.later_sums = np.empty((rounds, width), dtype=kind)
            # Summing afresh also keeps rounding errors from piling up over thousands of rounds.
            self.row_sums = self.tables[0].sum(axis=1)
        else:
            self.row_sums = np.zeros(width, dtype=kind)
        self.r = self.rule.divergences(self.row_sums, width).copy()

    def join(self, new_node: int, chosen: tuple[int, int] | None) -> Join:
        if not self.rounds_left:
            self._shrink()
        nodes, tables, sums = self.nodes, self.tables, self.row_sums
        i, j, contenders = self.search.lowest(self.r, self.newest)
        joined = lowest = nodes.item(i), nodes.item(j)
        if len(contenders):
            contenders = nodes[contenders]
        if chosen:
            i, j = np.isin(nodes, chosen).nonzero()[0].tolist()
            joined = nodes.item(i), nodes.item(j)
        self.in_use[i] = self.in_use[j] = 0
        pair = Pair(
            tables[:, i],
            tables[:, j],
            tables[:, i, j].tolist(),
            (sums.item(i), sums.item(j)),
            (self.leaves.item(i), self.leaves.item(j)),
            self.leaves,
            self.in_use,
            self.active,
        )
        rows, distance = self._replace(i, j, pair), pair.between[0]
        nodes[i] = new_node
        return Join(*joined, distance, pair.row_sums, lowest, contenders, sums, rows, self.columns)

    def _replace(self, i: int, j: int, pair: Pair) -> Numbers:
        self.rounds_left -= 1
        self.active -= 1
        rows = self.rule.new_rows(pair)
        if self.rule.has_divergences:
            rows[0] *= pair.others
            change = rows[0] - pair.left[0]
            change -= pair.right[0]
            self.row_sums = np.add(self.row_sums, change, out=self.later_sums[self.rounds_left])
            self.row_sums[i], self.row_sums[j] = rows[0].sum(), UNUSED
            if self.active > self.rule.nodes_left:
                self.r = self.rule.divergences(self.row_sums, self.active)
        else:
            self.r[j] = UNUSED
        self.search.drop(j)
        kept: Numbers = self.new_rows[self.rounds_left]
        for table, row in enumerate(rows):
            row[i] = 0
            kept[table] = self.tables[table, i] = self.tables[table, :, i] = row
        self.leaves[i], self.in_use[i], self.newest = sum(pair.leaves), 1, i
        return kept

    def _shrink(self) -> None:
        kept = self.in_use.nonzero()[0]
        self.tables, self.newest = _packed(self.tables, kept), int(kept.searchsorted(self.newest))
        self.nodes, self.places = self.nodes[kept], self.places[kept]
        self.leaves = self.leaves[kept]
        self.search.keep(kept, self.tables[0])
        self._use_every_column()


def _packed(tables: Numbers, kept: Indices) -> Numbers:
    """The rows and columns `kept`, moved to the front of the tables' own memory."""
    size = len(kept)
    packed = tables.reshape(-1)[: len(tables) * size**2].reshape(-1, size, size)
    for table, room in zip(tables, packed, strict=True):
        for old, row in zip(kept.tolist(), room, strict=True):
            # Only the default mode, which checks the indices, writes to a buffer first.
            table[old].take(kept, out=row, mode="clip")
    return packed
