"""The arithmetic of UPGMA and its family.

Clusters i and j are the pair, holding n_i and n_j leaves. Each rule has its file in `rules`.
"""

from phylostep.calculation.expression import Term


def height(d_ij: Term) -> Term:
    """h(k), for the pair's parent k"""
    return d_ij / 2


def branch_length(parent_height: Term, child_height: Term) -> Term:
    return parent_height - child_height


def cluster_size(n_i: Term, n_j: Term) -> Term:
    """n(k)"""
    return n_i + n_j
