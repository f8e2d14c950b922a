"""Fitch's (1971) method: the fewest changes on a given tree when every change counts one.

A set of states is an array of flags, states by patterns. `join` and `disjoint` work just as well
on the packed sets of `bits.py`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from phylostep.calculation.expression import Term
from phylostep.data.exact import Indices, Numbers
from phylostep.data.tree import Tree
from phylostep.methods.parsimony import ordered
from phylostep.methods.parsimony.history import History
from phylostep.trees.patterns import Flags, SitePatterns


def disjoint(shared: NDArray[Any]) -> NDArray[Any]:
    """The patterns at which an intersection is empty. Each costs one change."""
    return np.asarray(~np.bitwise_or.reduce(shared))


def join(left: NDArray[Any], right: NDArray[Any]) -> NDArray[Any]:
    """Fitch's rule: the intersection where there is one, otherwise the union."""
    shared = left & right
    sets: NDArray[Any] = left | right
    sets &= disjoint(shared)
    sets |= shared
    return sets


def node_set(children: Sequence[Flags]) -> tuple[Flags, NDArray[Any]]:
    """A node's set, and the changes counted at it.

    Any number of children but two take Hartigan's (1973) extension of the rule: the states that
    most children allow, and a change for each child left over.
    """
    if len(children) == 2:
        return join(*children), disjoint(children[0] & children[1])
    votes: Term = sum(child.astype(np.int32) for child in children)
    most = votes.max(axis=0)
    return votes == most, len(children) - most


def node_state(own_set: Flags, parent_state: Indices) -> Indices:
    """The parent's state if the set allows it, otherwise the first in the set."""
    states = parent_state.copy()
    changing = np.flatnonzero(~own_set[parent_state, np.arange(len(states))])
    states[changing] = own_set[:, changing].argmax(axis=0)
    return states


def rise(tree: Tree, tips: Flags) -> tuple[list[Flags], Indices]:
    """Every node's set, and the changes counted at each node."""
    sets = list(tips)
    changes = np.zeros((len(tree.parents), tips.shape[-1]), dtype=np.intp)
    for node in range(len(tips), len(tree.parents)):
        own_set, changes[node] = node_set([sets[child] for child in tree.children[node]])
        sets.append(own_set)
    return sets, changes


def fall(tree: Tree, sets: Sequence[Flags]) -> Indices:
    states = np.empty((len(sets), sets[0].shape[-1]), dtype=np.intp)
    states[tree.root] = sets[tree.root].argmax(axis=0)
    for node in reversed(range(tree.root)):
        states[node] = node_state(sets[node], states[tree.parents[node]])
    return states


def history(tree: Tree, patterns: SitePatterns) -> History:
    def trace(tips: Flags, steps: Numbers | None) -> tuple[Indices, Numbers]:
        if steps is not None:
            return ordered.trace(tree, tips, steps)
        sets, changes = rise(tree, tips)
        return fall(tree, sets), changes.sum(axis=0)

    return History.traced(tree, patterns, trace)
