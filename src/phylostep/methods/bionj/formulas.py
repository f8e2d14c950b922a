"""The arithmetic that BIONJ adds to neighbor joining.

Nodes i and j are the pair, k is their new parent, and m is any other node.
"""

from fractions import Fraction

import numpy as np

from phylostep.calculation.expression import Term

EQUAL_WEIGHT = 0.5


def weight(sum_v_jm: Term, sum_v_im: Term, v_ij: Term, L: Term) -> Term:
    """λ, before it is held within 0 to 1"""
    return (1 + (sum_v_jm - sum_v_im) / ((L - 2) * v_ij)) / 2


def held(weight: Term) -> Term:
    return np.minimum(np.maximum(weight, 0), 1)


def distance_to_parent(d_im: Term, d_jm: Term, d_ik: Term, d_jk: Term, weight: Term) -> Term:
    """d(m,k)"""
    return weight * (d_im - d_ik) + (1 - weight) * (d_jm - d_jk)


def variance_to_parent(v_im: Term, v_jm: Term, v_ij: Term, weight: Term) -> Term:
    """v(m,k)"""
    return weight * v_im + (1 - weight) * v_jm - weight * (1 - weight) * v_ij


def held_weight(sum_v_jm: Term, sum_v_im: Term, v_ij: Term, L: Term) -> Term:
    """Identical nodes give nothing to weigh. Leaving out their sums gives EQUAL_WEIGHT."""
    is_apart = v_ij != 0
    free = weight(sum_v_jm * is_apart, sum_v_im * is_apart, v_ij + (v_ij == 0), L)
    return Fraction(np.asarray(held(free)).item()) if isinstance(v_ij, Fraction) else held(free)
