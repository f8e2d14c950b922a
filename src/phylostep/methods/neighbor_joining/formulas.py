"""The arithmetic of neighbor joining, under the names that the lesson uses.

Nodes i and j are the pair, k is their new parent, m is any other node, and L counts the active
nodes. Each function takes numbers, arrays or expressions alike.
"""

from phylostep.calculation.expression import Term


def divergence(row_sum: Term, L: Term) -> Term:
    """r(i)"""
    return row_sum / (L - 2)


def adjusted_distance(d_ij: Term, r_i: Term, r_j: Term) -> Term:
    """D(i,j)"""
    return d_ij - (r_i + r_j)


def branch_length(d_ij: Term, r_i: Term, r_j: Term) -> Term:
    """d(i,k)"""
    return (d_ij + r_i - r_j) / 2


def distance_to_parent(d_im: Term, d_jm: Term, d_ij: Term) -> Term:
    """d(m,k)"""
    return (d_im + d_jm - d_ij) / 2


# The other notation keeps the row sums R undivided. Q is (L − 2) × D, so it picks the same pair.


def q_criterion(d_ij: Term, R_i: Term, R_j: Term, L: Term) -> Term:
    """Q(i,j)"""
    return (L - 2) * d_ij - R_i - R_j


def branch_length_from_sums(d_ij: Term, R_i: Term, R_j: Term, L: Term) -> Term:
    """d(i,k)"""
    return d_ij / 2 + (R_i - R_j) / (2 * (L - 2))
