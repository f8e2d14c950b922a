"""From counts of sites to a distance, under each model."""

import numpy as np

from phylostep.calculation.expression import Term


def proportion(count: Term, compared: Term) -> Term:
    """p for differences, P for transitions, Q for transversions"""
    return count / compared


def random_difference(states: Term) -> Term:
    """b: the p expected of two unrelated sequences"""
    return (states - 1) / states


def jukes_cantor(p: Term, b: Term) -> Term:
    return -b * np.log(1 - p / b)


def kimura(P: Term, Q: Term) -> Term:
    return -np.log(1 - 2 * P - Q) / 2 - np.log(1 - 2 * Q) / 4


def poisson(p: Term) -> Term:
    return -np.log(1 - p)
