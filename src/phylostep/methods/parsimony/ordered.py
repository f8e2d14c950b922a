"""Ordered characters, whose changes count a step for each place that they move along the order.

These are Farris's (1970) intervals. They are worked out by Sankoff's method, which stays exact for
a polymorphic cell such as (02), whose states are no interval.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from phylostep.data.exact import Indices, Numbers
from phylostep.data.tree import Tree
from phylostep.methods.parsimony import sankoff
from phylostep.trees.patterns import Flags

# Too little to outweigh a step, but it settles a tie in favor of a state in the node's own set.
SLIGHTLY_LESS = 0.999


def rise(tree: Tree, tips: Flags, steps: Numbers) -> tuple[list[Flags], Indices]:
    """Every node's set of best states, and the steps that it adds to its children's."""
    vectors = np.array(sankoff.rise(tree, tips, steps))
    least = vectors.min(axis=1)
    added = least.copy()
    np.subtract.at(added, list(tree.parents[:-1]), least[:-1])
    return list(vectors == least[:, None]), added.astype(np.intp)


def node_set(children: Sequence[Flags], steps: Numbers) -> tuple[Flags, int]:
    """The rule by hand, for one character: the states fewest steps from the children's sets."""
    totals = np.sum([steps[:, child.ravel()].min(axis=1) for child in children], axis=0)
    return totals == totals.min(), int(totals.min())


def trace(tree: Tree, tips: Flags, steps: Numbers) -> tuple[Indices, Numbers]:
    vectors = sankoff.rise(tree, tips, steps)
    return sankoff.fall(tree, vectors, steps * SLIGHTLY_LESS), sankoff.least(vectors[tree.root])
