"""How near a neighbor is, from 1 at no distance down to 0, and what makes a core."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from phylostep.calculation.expression import Term
from phylostep.calculation.number_style import FLOAT_NOISE


def exponential(k: Term, distance: Term, largest: Term) -> Term:
    return np.exp(-((k * distance / largest) ** 2))


def linear(k: Term, distance: Term, largest: Term) -> Term:
    return np.maximum(1 - k * distance / largest, 0)


def crisp(k: Term, distance: Term, largest: Term) -> Term:
    """All or nothing, which makes the method plain DBSCAN."""
    return np.where(k * distance / largest <= 1 + FLOAT_NOISE, 1.0, 0.0)


def density(cardinality: Term, largest_cardinality: Term) -> Term:
    return cardinality / largest_cardinality


def radius(reach: Term, largest: Term, k: Term) -> Term:
    """The distance within which samples are neighbors."""
    return reach * largest / k


class Membership(NamedTuple):
    of: Callable[[Term, Term, Term], Term]
    reach: Callable[[Term], Term]
    """The value of k × d / dmax at which the membership has fallen to ε1."""


MEMBERSHIPS = {
    "exponential": Membership(exponential, lambda eps1: np.sqrt(-np.log(eps1))),
    "linear": Membership(linear, lambda eps1: 1 - eps1),
    "crisp": Membership(crisp, lambda eps1: 1),
}
