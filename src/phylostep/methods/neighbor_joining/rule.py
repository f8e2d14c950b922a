"""Neighbor joining as the engine runs it."""

from phylostep.calculation.expression import Term
from phylostep.data.exact import Numbers
from phylostep.methods.joining.rule import Pair, Rule
from phylostep.methods.neighbor_joining.formulas import distance_to_parent, divergence


class NeighborJoining(Rule):
    nodes_left = 2

    def divergences(self, row_sums: Numbers, active: int) -> Term:
        return divergence(row_sums, active)

    def new_rows(self, pair: Pair) -> list[Numbers]:
        return [distance_to_parent(pair.left.rows[0], pair.right.rows[0], pair.between[0])]
