"""Neighbor joining as the engine runs it."""

from phylostep.data.exact import Numbers
from phylostep.methods.joining.rule import Pair, Rule
from phylostep.methods.neighbor_joining import formulas
from phylostep.methods.neighbor_joining.notation import DIVERGENCES


class NeighborJoining(Rule):
    name = "nj"
    nodes_left = 2
    has_divergences = True
    divergences = staticmethod(formulas.divergence)
    criterion = staticmethod(formulas.adjusted_distance)
    branches = staticmethod(DIVERGENCES.branches)

    def new_rows(self, pair: Pair) -> list[Numbers]:
        return [formulas.distance_to_parent(pair.left[0], pair.right[0], pair.between[0])]
