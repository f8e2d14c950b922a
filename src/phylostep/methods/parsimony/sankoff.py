"""Sankoff's (1975) method: the least total cost on a given tree when changes differ in cost.

A node's vector gives, for each state, the least cost of its subtree if the node has that state.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import add

import numpy as np

from phylostep.calculation.expression import Term
from phylostep.data.exact import Indices, Numbers
from phylostep.data.tree import Tree
from phylostep.methods.parsimony.history import History
from phylostep.trees.patterns import Flags, SitePatterns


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


def rise(tree: Tree, tips: Flags, costs: Numbers) -> list[Numbers]:
    """Every node's vector, as states by patterns. `costs[i, j]` is from parent i to child j."""
    vectors = list(np.where(tips, 0, np.inf))
    to_each_state = costs.T[:, :, None]
    for children in tree.children[len(tips) :]:
        vectors.append(
            state_cost(least(routes(to_each_state, vectors[child])) for child in children)
        )
    return vectors


def fall(tree: Tree, vectors: Sequence[Numbers], costs: Numbers) -> Indices:
    states = np.empty((len(vectors), vectors[0].shape[-1]), dtype=np.intp)
    states[tree.root] = vectors[tree.root].argmin(axis=0)
    for node in reversed(range(tree.root)):
        states[node] = node_state(costs, vectors[node], states[tree.parents[node]])
    return states


def history(tree: Tree, patterns: SitePatterns, costs: Numbers, step: int = 1) -> History:
    """An ordered pattern does not go by `costs`: each of its steps costs `step`."""

    def trace(tips: Flags, steps: Numbers | None) -> tuple[Indices, Numbers]:
        own = costs if steps is None else step * steps
        vectors = rise(tree, tips, own)
        return fall(tree, vectors, own), least(vectors[tree.root])

    return History.traced(tree, patterns, trace)
