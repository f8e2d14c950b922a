"""Ordered characters, whose changes count a step for each place that they move along the order.

These are Farris's (1970) intervals. They are worked out by Sankoff's method, which stays exact for
a polymorphic cell such as (02), whose states are no interval.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from phylostep.data.exact import Indices, Numbers
from phylostep.data.tree import Tree
from phylostep.methods.sankoff import engine as sankoff
from phylostep.methods.sankoff.formulas import least
from phylostep.trees.patterns import Flags

# Too little to outweigh a step, but it settles a tie in favor of a state in the node's own set.
SLIGHTLY_LESS = 0.999


def node_set(children: Sequence[Flags], steps: Numbers) -> tuple[Flags, int]:
    """The rule by hand, for one character: the states fewest steps from the children's sets."""
    totals = np.sum([steps[:, child.ravel()].min(axis=1) for child in children], axis=0)
    return totals == totals.min(), int(totals.min())


def trace(tree: Tree, tips: Flags, steps: Numbers) -> tuple[Indices, Numbers]:
    vectors = sankoff.rise(tree, tips, steps)
    return sankoff.fall(tree, vectors, steps * SLIGHTLY_LESS), least(vectors[tree.root])
