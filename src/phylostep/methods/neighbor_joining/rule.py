"""Neighbor joining as the engine runs it."""

import numpy as np

from phylostep.calculation.expression import Term
from phylostep.data.exact import Numbers
from phylostep.methods.joining.rule import Pair, Rounds, Rule
from phylostep.methods.neighbor_joining.formulas import (
    branch_length,
    distance_to_parent,
    divergence,
)


class NeighborJoining(Rule):
    nodes_left = 2
    has_divergences = True

    def divergences(self, row_sums: Numbers, active: Term) -> Numbers:
        r: Numbers = divergence(row_sums, active)
        return r

    def new_rows(self, pair: Pair) -> list[Numbers]:
        return [distance_to_parent(pair.left[0], pair.right[0], pair.between[0])]

    def branches(self, rounds: Rounds, taxa: int) -> Numbers:
        r = self.divergences(rounds.row_sums, np.arange(taxa, self.nodes_left, -1)[:, None])
        lengths: Numbers = branch_length(rounds.between[:, None], r, r[:, ::-1])
        return lengths
