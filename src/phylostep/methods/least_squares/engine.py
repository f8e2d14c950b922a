"""The best lengths for a tree, from one equation for each branch.

A branch's equation says that the weighted residuals of the pairs whose paths use it add up to 0.
"""

import numpy as np

from phylostep.data.exact import Numbers
from phylostep.data.progress import tracked
from phylostep.data.tree import Tree


def _below(tree: Tree, rows: Numbers) -> Numbers:
    """From a row for each tip, the sum of those below each branch."""
    sums = np.zeros((len(tree.parents), rows.shape[1]), dtype=rows.dtype)
    sums[: len(rows)] = rows
    for node, parent in enumerate(tree.parents[:-1]):
        sums[parent] += sums[node]
    return sums[:-1]


def _beyond(tree: Tree, below: Numbers) -> Numbers:
    """The sum of all the other rows. Taking `below` from the total would lose small weights."""
    sums = np.zeros((len(tree.parents), below.shape[1]), dtype=below.dtype)
    for parent in reversed(range(len(tree.labels), len(tree.parents))):
        children = tree.children[parent]
        sums[children] = sums[parent]
        for sisters in (children, children[::-1]):
            sums[sisters[1:]] += below[sisters[:-1]].cumsum(axis=0)
    return sums[:-1]


def _shared_weights(tree: Tree, weights: Numbers, is_below: Numbers) -> Numbers:
    """For each two branches, the weight of the pairs whose paths use both."""
    towards = _below(tree, _below(tree, weights).T)
    away = _beyond(tree, towards)
    # A branch lies below a later one if any of its tips does.
    holds = is_below[:, is_below.argmax(axis=1)]
    lower = np.tril(np.where(holds, away, towards))
    shared: Numbers = lower + np.tril(lower, -1).T
    return shared


def _solved(left: Numbers, right: Numbers) -> Numbers:
    """Fractions go by Gauss-Jordan elimination, and these equations never give a pivot of 0."""
    if right.dtype != object:
        return np.linalg.solve(left, right)
    rows = np.column_stack([left, right])
    for place in range(len(rows)):
        pivot = rows[place, place:] / rows[place, place]
        rows[:, place:] -= np.outer(rows[:, place], pivot)
        rows[place, place:] = pivot
    return rows[:, -1]


def with_lengths(tree: Tree, lengths: Numbers) -> Tree:
    return Tree(tree.labels, tree.parents, (*lengths.tolist(), None), False, tree.inner_labels)


def best_lengths(tree: Tree, distances: Numbers, weights: Numbers) -> Numbers:
    """Three or more branches must meet at every inner node, or no one answer is the best."""
    is_below = _below(tree, np.eye(len(distances), dtype=bool))
    shared = _shared_weights(tree, weights, is_below)
    lengths = np.zeros(tree.root, dtype=distances.dtype)
    # In floats a second pass fits what the first has missed, which uneven weights can make much.
    for again in tracked("Fitting lengths", range(1 if distances.dtype == object else 2)):
        missed = distances - with_lengths(tree, lengths).path_lengths() if again else distances
        across = np.where(is_below, 0, _below(tree, weights * missed)).sum(axis=1)
        lengths = lengths + _solved(shared, across)
    return lengths
