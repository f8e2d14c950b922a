"""The arithmetic of branch and bound."""

from collections.abc import Sequence
from functools import reduce
from operator import mul

import numpy as np

from phylostep.calculation.expression import Term


def at_least(score: Term, to_come: Term) -> Term:
    """What every tree that grows from a partial tree must score."""
    return score + to_come


def is_cut(least: Term, bound: Term) -> Term:
    """A tie goes on, since it may lead to another best tree."""
    return least > bound


def new_bound(bound: Term, complete: Term) -> Term:
    return np.minimum(bound, complete)


def completions(places_of_later_taxa: Sequence[Term]) -> Term:
    """The complete trees that grow from one partial tree."""
    return reduce(mul, places_of_later_taxa)
