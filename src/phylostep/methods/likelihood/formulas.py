"""What the lesson adds to pruning, whose own formulas are in `evolution/formulas.py`."""

from collections.abc import Iterable
from fractions import Fraction
from functools import reduce
from operator import add, mul

import numpy as np

from phylostep.calculation.expression import Term
from phylostep.methods.substitution_model.formulas import changed, stayed, unstruck


def _unstruck(t: Term, states: int) -> Term:
    return unstruck(t, Fraction(states - 1, states))


def same(t: Term, states: int) -> Term:
    """If every change is as likely: the chance that a branch ends in the state that it began in"""
    return stayed(Fraction(1, states), _unstruck(t, states))


def change(t: Term, states: int) -> Term:
    """And the chance that it ends in one particular other state"""
    return changed(Fraction(1, states), _unstruck(t, states))


def together(chances: Iterable[Term]) -> Term:
    """The chance that all of several independent things happen"""
    return reduce(mul, chances)


def log(likelihood: Term) -> Term:
    """The natural logarithm, which turns a product over the sites into a sum"""
    return np.log(likelihood)


def undo_log(log_likelihood: Term) -> Term:
    return np.exp(log_likelihood)


def log_of_sites(kinds: Iterable[tuple[Term, Term]]) -> Term:
    """ln L, from the number of sites of each kind and the likelihood of one"""
    return reduce(add, (count * log(likelihood) for count, likelihood in kinds))


def share(part: Term, likelihood: Term) -> Term:
    """How probable something is, given the leaves: its part of the site's likelihood"""
    return part / likelihood
