"""Fitch's method on a whole tree: up to the root, and down again.

An ordered character's sets are Farris's (1970) intervals. They are worked out by Sankoff's method,
which stays exact for a polymorphic cell such as (02), whose states are no interval.
"""

import numpy as np

from phylostep.data.exact import Indices, Numbers
from phylostep.data.tree import Tree
from phylostep.methods.fitch.formulas import node_set, node_state
from phylostep.methods.sankoff.engine import cheapest_states
from phylostep.methods.scoring.reconstruction import Reconstruction, fall
from phylostep.trees.patterns import Flags, SitePatterns

# Too little to outweigh a step, but it settles a tie in favor of a state in the node's own set.
SLIGHTLY_LESS = 0.999


def rise(tree: Tree, tips: Flags) -> tuple[list[Flags], Indices]:
    """Every node's set, and the changes counted at each node."""
    sets = list(tips)
    changes = np.zeros((len(tree.parents), tips.shape[-1]), dtype=np.intp)
    for node in range(len(tips), len(tree.parents)):
        own_set, changes[node] = node_set([sets[child] for child in tree.children[node]])
        sets.append(own_set)
    return sets, changes


def _trace(tree: Tree, tips: Flags, steps: Numbers | None) -> tuple[Indices, Numbers]:
    if steps is not None:
        return cheapest_states(tree, tips, steps, going_down=SLIGHTLY_LESS)
    sets, changes = rise(tree, tips)
    states = fall(tree, sets[-1].argmax(axis=0), lambda node, above: node_state(sets[node], above))
    return states, changes.sum(axis=0)


def reconstruct(tree: Tree, patterns: SitePatterns) -> Reconstruction:
    return Reconstruction.traced(tree, patterns, _trace)
