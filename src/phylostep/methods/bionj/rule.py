"""BIONJ as the engine runs it."""

from phylostep.data.exact import Numbers
from phylostep.methods.bionj.formulas import distance_to_parent, held_weight, variance_to_parent
from phylostep.methods.joining.rule import Pair
from phylostep.methods.neighbor_joining.formulas import branch_length, divergence
from phylostep.methods.neighbor_joining.rule import NeighborJoining

VARIANCES = 1


class Bionj(NeighborJoining):
    name = "bionj"
    tables = 2
    # Dividing by a variance makes the fractions several times longer each round.
    most_exact_taxa = 7
    has_friendly_fractions = False

    def new_rows(self, pair: Pair) -> list[Numbers]:
        (d_im, v_im), (d_jm, v_jm), (d_ij, v_ij) = pair.left, pair.right, pair.between
        r_i, r_j = (divergence(row_sum, pair.active) for row_sum in pair.row_sums)
        d_ik, d_jk = branch_length(d_ij, r_i, r_j), branch_length(d_ij, r_j, r_i)
        is_other = pair.others.T != 0
        sum_v_jm, sum_v_im = (
            v.T[is_other].reshape(*is_other.shape[:-1], -1).sum(axis=-1) for v in (v_jm, v_im)
        )
        share = held_weight(sum_v_jm, sum_v_im, v_ij, pair.active)
        return [
            distance_to_parent(d_im, d_jm, d_ik, d_jk, share),
            variance_to_parent(v_im, v_jm, v_ij, share),
        ]
