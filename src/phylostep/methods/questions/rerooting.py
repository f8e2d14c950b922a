"""Hanging a tree from another point."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from phylostep.calculation.expression import Term
from phylostep.data.exact import Number
from phylostep.data.tree import NO_PARENT, Tree

# For each node, its neighbors, with the length and the support value of the branch to each.
Edges = list[dict[int, tuple[Number | None, str]]]


def halfway(length: Term) -> Term:
    return length / 2


def _link(edges: Edges, a: int, b: int, length: Number | None, label: str) -> None:
    edges[a][b] = edges[b][a] = length, label


def _edges(tree: Tree) -> Edges:
    edges: Edges = [{} for _ in tree.parents]
    for node, parent in enumerate(tree.parents[:-1]):
        label = tree.label(node) if node >= len(tree.labels) else ""
        _link(edges, node, parent, tree.lengths[node], label)
    return edges


def _hung_from(root: int, edges: Edges, tree: Tree, rooted: bool) -> Tree:
    old = tree.root
    while old != root and len(edges[old]) == 1:  # Brackets around the whole tree.
        old, above = next(iter(edges[old])), old
        del edges[old][above]
    if len(edges[old]) == 2 and root != old:
        # The old root was only a point on a branch.
        (a, (first, first_label)), (b, (second, second_label)) = edges[old].items()
        del edges[a][old], edges[b][old]
        joined = None if first is None or second is None else first + second
        _link(edges, a, b, joined, first_label or second_label)
    tips, parents, order = len(tree.labels), {root: NO_PARENT}, [root]
    for node in order:
        below = [other for other in edges[node] if other != parents[node]]
        parents.update(dict.fromkeys(below, node))
        order += below
    order = [*range(tips), *(node for node in reversed(order) if node >= tips)]
    number = {node: place for place, node in enumerate(order)} | {NO_PARENT: NO_PARENT}
    lengths, labels = zip(*(edges[n].get(parents[n], (None, "")) for n in order), strict=True)
    inner_labels = labels[tips:] if any(labels[tips:]) else ()
    return Tree(
        tree.labels, tuple(number[parents[n]] for n in order), lengths, rooted, inner_labels
    )


def rerooted(tree: Tree, branch: int, above: Number | None) -> Tree:
    """With the root on `branch`, `above` its lower end. Support values stay with their branches."""
    edges, root, parent = [*_edges(tree), {}], len(tree.parents), tree.parents[branch]
    length, label = edges[branch].pop(parent)
    del edges[parent][branch]
    _link(edges, root, branch, above, label)
    _link(edges, root, parent, None if length is None or above is None else length - above, label)
    return _hung_from(root, edges, tree, rooted=True)


def centred(tree: Tree) -> Tree:
    """An unrooted tree written from a node by its midpoint, so that like trees are drawn alike."""
    if tree.rooted or len(tree.labels) < 4 or None in tree.lengths[:-1]:
        return tree
    start, end = longest_path(tree)
    path = tree.path(start, end)
    middle = halfway(sum(tree.lengths[node] or 0 for node in path))
    branch, above = point_along(tree, start, path, middle)
    is_nearer_below = branch >= len(tree.labels) and above < halfway(tree.lengths[branch])
    node = branch if is_nearer_below else tree.parents[branch]
    return _hung_from(node, _edges(tree), tree, rooted=False)


def longest_path(tree: Tree) -> tuple[int, int]:
    return tree.highest_pair(lambda _rows, _columns, lengths: lengths, -np.inf) or (0, 1)


def point_along(tree: Tree, start: int, path: Sequence[int], left: Number) -> tuple[int, Number]:
    """The branch reached after going `left` along a path, and how far above its lower end."""
    node = start
    for branch in path:
        length, is_rising = tree.lengths[branch] or 0, branch == node
        if left <= length:
            break
        left -= length
        node = tree.parents[branch] if is_rising else branch
    return branch, left if is_rising else length - left
