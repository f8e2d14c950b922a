"""The arithmetic of UPGMA and its family.

Clusters i and j are the pair, holding n_i and n_j leaves, and m is any other cluster.
"""

import numpy as np

from phylostep.calculation.expression import Term


def height(d_ij: Term) -> Term:
    """h(k), for the pair's parent k"""
    return d_ij / 2


def branch_length(parent_height: Term, child_height: Term) -> Term:
    return parent_height - child_height


def cluster_size(n_i: Term, n_j: Term) -> Term:
    """n(k)"""
    return n_i + n_j


# Each of these gives d(m,k).


def mean_over_leaves(d_im: Term, d_jm: Term, n_i: Term, n_j: Term) -> Term:
    return (n_i * d_im + n_j * d_jm) / cluster_size(n_i, n_j)


def plain_mean(d_im: Term, d_jm: Term, n_i: Term, n_j: Term) -> Term:
    return (d_im + d_jm) / 2


def nearer(d_im: Term, d_jm: Term, n_i: Term, n_j: Term) -> Term:
    return np.minimum(d_im, d_jm)


def farther(d_im: Term, d_jm: Term, n_i: Term, n_j: Term) -> Term:
    return np.maximum(d_im, d_jm)
