"""From counts of sites to a distance, under each model.

A model's `ln` is the natural logarithm if all sites change at one rate, and otherwise `gamma_ln`.
"""

from collections.abc import Callable
from typing import NamedTuple

from phylostep.calculation.expression import Term

Logarithm = Callable[[Term], Term]


class Frequencies(NamedTuple):
    """π: each base's share of the alignment, and those of the purines and the pyrimidines."""

    A: Term
    C: Term
    G: Term
    T: Term
    R: Term
    Y: Term


def proportion(count: Term, compared: Term) -> Term:
    """p for differences, P for transitions, Q for transversions"""
    return count / compared


def random_difference(states: Term) -> Term:
    """b: the p expected of two unrelated sequences"""
    return (states - 1) / states


def gamma_ln(x: Term, alpha: Term) -> Term:
    """L: it nears ln(x) as alpha grows, and the sites' rates become equal"""
    return alpha * (1 - x ** (-1 / alpha))


def jukes_cantor(p: Term, b: Term, ln: Logarithm) -> Term:
    return -b * ln(1 - p / b)


def kimura(P: Term, Q: Term, ln: Logarithm) -> Term:
    return -ln(1 - 2 * P - Q) / 2 - ln(1 - 2 * Q) / 4


def poisson(p: Term, ln: Logarithm) -> Term:
    return -ln(1 - p)


def felsenstein_weights(pi: Frequencies) -> tuple[Term, Term, Term]:
    """u, v and w, which books call A, B and C"""
    return pi.A * pi.G / pi.R + pi.C * pi.T / pi.Y, pi.A * pi.G + pi.C * pi.T, pi.R * pi.Y


def felsenstein(P: Term, Q: Term, u: Term, v: Term, w: Term, ln: Logarithm) -> Term:
    first = ln(1 - P / (2 * u) - (u - v) * Q / (2 * u * w))
    return -2 * u * first + 2 * (u - v - w) * ln(1 - Q / (2 * w))


def transition_weight(one: Term, other: Term, both: Term) -> Term:
    """k1 from πA, πG and πR; k2 from πC, πT and πY"""
    return 2 * one * other / both


def transversion_weight(k1: Term, k2: Term, pi: Frequencies) -> Term:
    """k3"""
    return 2 * pi.R * pi.Y - k1 * pi.Y - k2 * pi.R


def tamura_nei(
    P1: Term, P2: Term, Q: Term, k1: Term, k2: Term, k3: Term, pi: Frequencies, ln: Logarithm
) -> Term:
    return (
        -k1 * ln(1 - P1 / k1 - Q / (2 * pi.R))
        - k2 * ln(1 - P2 / k2 - Q / (2 * pi.Y))
        - k3 * ln(1 - Q / (2 * pi.R * pi.Y))
    )
