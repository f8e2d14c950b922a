"""A branch's length from the distances around it.

An inner branch has groups of taxa A and B at one end, and C and D at the other. Between groups the
distance is a mean. These are the lengths that least squares gives (Rzhetsky and Nei 1993).
"""

from phylostep.calculation.expression import Term


def limb_length(d_ij: Term, d_jk: Term, d_ik: Term) -> Term:
    """From j to the path between i and k."""
    return (d_ij + d_jk - d_ik) / 2


def mean(total: Term, pairs: Term) -> Term:
    return total / pairs


def pairing_weight(n_a: Term, n_b: Term, n_c: Term, n_d: Term) -> Term:
    """λ: how much A–C with B–D counts, against A–D with B–C. Each n is a number of taxa."""
    return (n_a * n_d + n_b * n_c) / ((n_a + n_b) * (n_c + n_d))


def across(ac: Term, bd: Term, ad: Term, bc: Term, weight: Term) -> Term:
    """The average way across an inner branch."""
    return (weight * (ac + bd) + (1 - weight) * (ad + bc)) / 2


def evenly_across(ac: Term, bd: Term, ad: Term, bc: Term) -> Term:
    """The same where λ is a half, as it always is with four or five taxa."""
    return (ac + bd + ad + bc) / 4


def inner_length(way_across: Term, ab: Term, cd: Term) -> Term:
    return way_across - (ab + cd) / 2
