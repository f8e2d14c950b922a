"""Weighing a model's fit against its size (Akaike 1974, Schwarz 1978, Wilks 1938).

lnL is a log likelihood, k a number of parameters and n the number of sites.
"""

import numpy as np

from phylostep.calculation.expression import Term


def aic(lnL: Term, k: Term) -> Term:
    return 2 * k - 2 * lnL


def bic(lnL: Term, k: Term, n: Term) -> Term:
    return k * np.log(n) - 2 * lnL


def statistic(richer: Term, simpler: Term) -> Term:
    """G, from two log likelihoods: twice the logarithm of the likelihood ratio"""
    return 2 * (richer - simpler)


def freedom(richer: Term, simpler: Term) -> Term:
    """df, from two numbers of parameters"""
    return richer - simpler


def at_the_edge(tail: Term, tail_with_one_fewer: Term) -> Term:
    """p if a parameter is tested at the end of its range, where half of all fits stay put (Self
    and Liang 1987). With two such parameters it is an upper bound (Kodde and Palm 1986)."""
    return (tail + tail_with_one_fewer) / 2
