"""Fitch's (1971) method: the fewest changes on a given tree when every change counts one.

A set of states is an array of flags, states by patterns. `join` and `disjoint` work just as well
on the packed sets of `parsimony/bits.py`.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from phylostep.calculation.expression import Term
from phylostep.data.exact import Indices, Numbers
from phylostep.trees.patterns import Flags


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


def ordered_node_set(children: Sequence[Flags], steps: Numbers) -> tuple[Flags, int]:
    """The rule by hand for one ordered character: the states fewest steps from the children's."""
    totals = np.sum([steps[:, child.ravel()].min(axis=1) for child in children], axis=0)
    return totals == totals.min(), int(totals.min())


def node_state(own_set: Flags, parent_state: Indices) -> Indices:
    """The parent's state if the set allows it, otherwise the first in the set."""
    states = parent_state.copy()
    changing = np.flatnonzero(~own_set[parent_state, np.arange(len(states))])
    states[changing] = own_set[:, changing].argmax(axis=0)
    return states
