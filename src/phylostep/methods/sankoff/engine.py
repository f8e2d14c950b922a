"""Sankoff's method on a whole tree: up to the root, and down again."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from phylostep.data.exact import Indices, Numbers
from phylostep.data.tree import Tree
from phylostep.methods.sankoff.formulas import least, node_state, routes, state_cost
from phylostep.methods.scoring.reconstruction import Reconstruction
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


def fall(tree: Tree, vectors: Sequence[Numbers], costs: Numbers) -> Indices:
    states = np.empty((len(vectors), vectors[0].shape[-1]), dtype=np.intp)
    states[tree.root] = vectors[tree.root].argmin(axis=0)
    for node in reversed(range(tree.root)):
        states[node] = node_state(costs, vectors[node], states[tree.parents[node]])
    return states


def cheapest_states(
    tree: Tree, tips: Flags, costs: Numbers, costs_going_down: Numbers
) -> tuple[Indices, Numbers]:
    """Every node's state, and each pattern's score."""
    vectors = rise(tree, tips, costs)
    return fall(tree, vectors, costs_going_down), least(vectors[tree.root])


def reconstruct(
    tree: Tree, patterns: SitePatterns, costs: Numbers, step: int = 1
) -> Reconstruction:
    """An ordered pattern does not go by `costs`: each of its steps costs `step`."""

    def trace(tips: Flags, steps: Numbers | None) -> tuple[Indices, Numbers]:
        own = costs if steps is None else step * steps
        return cheapest_states(tree, tips, own, own)

    return Reconstruction.traced(tree, patterns, trace)
