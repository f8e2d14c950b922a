"""Probabilities of change in closed form, for worked lines. Tests hold them equal to the engine's.

π is the frequency of the state that a site ends in, t the branch's length and μ the mean rate.
"""

import numpy as np

from phylostep.calculation.expression import Term


def unstruck(t: Term, mu: Term) -> Term:
    """The chance that a site is never drawn afresh from the frequencies"""
    return np.exp(-t / mu)


def unstruck_in_group(t: Term, mu: Term, kappa: Term, group: Term) -> Term:
    """Nor from its own group alone. `group` is the frequency of the purines, or the pyrimidines"""
    return np.exp(-t * (1 + group * (kappa - 1)) / mu)


def changed(pi: Term, e: Term) -> Term:
    """Any change if all exchanges are equal, and otherwise a transversion"""
    return pi * (1 - e)


def stayed(pi: Term, e: Term) -> Term:
    return pi + (1 - pi) * e


def transition(pi: Term, group: Term, e: Term, e_group: Term) -> Term:
    """Hasegawa, Kishino and Yano (1985)"""
    return changed(pi, e) + pi / group * (e - e_group)


def stayed_in_group(pi: Term, group: Term, e: Term, e_group: Term) -> Term:
    return transition(pi, group, e, e_group) + e_group


def fading(size: Term, eigenvalue: Term, t: Term) -> Term:
    """Under any model, P is π and some terms like this, which die away"""
    return size * np.exp(eigenvalue * t)


def straight_guess(rate: Term, t: Term) -> Term:
    """P if no site could change twice"""
    return rate * t
