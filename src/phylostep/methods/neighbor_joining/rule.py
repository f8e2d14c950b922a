"""Neighbor joining as the engine runs it."""

from phylostep.calculation.expression import Term
from phylostep.data.exact import Numbers
from phylostep.methods.joining.rule import Pair, Rounds, Rule
from phylostep.methods.neighbor_joining.formulas import (
    adjusted_distance,
    distance_to_parent,
    divergence,
)
from phylostep.methods.neighbor_joining.notation import DIVERGENCES


class NeighborJoining(Rule):
    name = "nj"
    nodes_left = 2
    has_divergences = True
    criterion = staticmethod(adjusted_distance)

    def divergences(self, row_sums: Numbers, active: Term) -> Numbers:
        r: Numbers = divergence(row_sums, active)
        return r

    def new_rows(self, pair: Pair) -> list[Numbers]:
        return [distance_to_parent(pair.left[0], pair.right[0], pair.between[0])]

    def branches(self, rounds: Rounds, taxa: int) -> Numbers:
        return DIVERGENCES.branches(rounds, taxa)
