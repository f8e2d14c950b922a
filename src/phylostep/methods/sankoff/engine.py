"""Sankoff's method on a whole tree: up to the root, and down again."""

import numpy as np

from phylostep.data.exact import Indices, Numbers
from phylostep.data.tree import Tree
from phylostep.methods.sankoff.formulas import least, node_state, routes, state_cost
from phylostep.methods.scoring.reconstruction import Reconstruction, fall
from phylostep.trees.patterns import Flags, SitePatterns


def rise(tree: Tree, tips: Flags, costs: Numbers) -> list[Numbers]:
    """Every node's vector, as states by patterns. `costs[i, j]` is from parent i to child j."""
    vectors = list(np.where(tips, 0, np.inf))
    to_each_state = costs.T[:, :, None]
    for children in tree.children[len(tips) :]:
        vectors.append(
            state_cost(least(routes(to_each_state, vectors[child])) for child in children)
        )
    return vectors


def best_sets(tree: Tree, tips: Flags, steps: Numbers) -> tuple[list[Flags], Indices]:
    """Every node's set of cheapest states, and the steps that it adds to its children's."""
    vectors = np.array(rise(tree, tips, steps))
    fewest = vectors.min(axis=1)
    added = fewest.copy()
    np.subtract.at(added, list(tree.parents[:-1]), fewest[:-1])
    return list(vectors == fewest[:, None]), added.astype(np.intp)


def cheapest_states(
    tree: Tree, tips: Flags, costs: Numbers, going_down: float = 1
) -> tuple[Indices, Numbers]:
    """Every node's state, and each pattern's score. `going_down` scales the costs on the way."""
    vectors, scaled = rise(tree, tips, costs), costs * going_down
    at_root = vectors[-1].argmin(axis=0)
    states = fall(tree, at_root, lambda node, above: node_state(scaled, vectors[node], above))
    return states, least(vectors[-1])


def reconstruct(
    tree: Tree, patterns: SitePatterns, costs: Numbers, step: int = 1
) -> Reconstruction:
    return Reconstruction.traced(tree, patterns, cheapest_states, costs, step)
