"""Sankoff's (1975) method: the least total cost on a given tree when changes differ in cost.

A node's vector gives, for each state, the least cost of its subtree if the node has that state.
"""

from collections.abc import Iterable
from functools import reduce
from operator import add

import numpy as np

from phylostep.calculation.expression import Term
from phylostep.data.exact import Indices, Numbers


def routes(change_costs: Iterable[Term], child: Iterable[Term]) -> Iterable[Term]:
    """For each state of a child: the cost of changing to it, plus the child's cost for it."""
    return (change + below for change, below in zip(change_costs, child, strict=True))


def least(costs: Iterable[Term]) -> Term:
    return reduce(np.minimum, costs)


def state_cost(cheapest_routes: Iterable[Term]) -> Term:
    """The cheapest route to each child, added up."""
    return reduce(add, cheapest_routes)


def node_state(costs: Numbers, vector: Numbers, parent_state: Indices) -> Indices:
    """The end of the cheapest route from the parent's state. In a tie, no change is preferred."""
    totals = np.array(list(routes(costs[parent_state].T, vector)))
    staying = np.take_along_axis(totals, parent_state[None], axis=0)[0]
    return np.where(staying == least(totals), parent_state, totals.argmin(axis=0))
