"""Putting a tree's clades in order, and folding some away, for a picture of it."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from phylostep.data.exact import Number
from phylostep.data.tree import NO_PARENT, Tree

TIPS_A_TRIANGLE = 3


class Arranged(NamedTuple):
    tree: Tree
    """Its tips are numbered from the top row down."""
    sources: list[int]
    """For each of its nodes, the one of the given tree that it stands for."""


def _depths_below(tree: Tree) -> list[float]:
    depths = [0.0] * len(tree.parents)
    for node, parent in enumerate(tree.parents[:-1]):
        depths[parent] = max(depths[parent], depths[node] + abs(float(tree.lengths[node] or 0)))
    return depths


def arranged(tree: Tree, ladderize: bool, collapsed: Collection[int] = ()) -> Arranged:
    """Below each collapsed node are only the corners of a triangle, as deep as its clade."""
    sizes = tree.count_below(range(len(tree.labels)))
    depths = _depths_below(tree) if collapsed else []
    met: list[tuple[int, int, Number | None]] = []
    """Each node's source, the place here of its parent, and its length."""
    stack = [(tree.root, NO_PARENT)]
    while stack:
        node, parent = stack.pop()
        place, children = len(met), tree.children[node]
        met.append((node, parent, tree.lengths[node]))
        if node in collapsed:
            met += [(node, place, depths[node])] * TIPS_A_TRIANGLE
            continue
        if ladderize:
            children = sorted(children, key=lambda child: -sizes[child])
        stack += [(child, place) for child in reversed(children)]
    inner = sorted({parent for _, parent, _ in met[1:]}, reverse=True)
    tips = sorted(set(range(len(met))).difference(inner))
    numbers = {place: number for number, place in enumerate(tips + inner)} | {NO_PARENT: NO_PARENT}
    sources, parents, lengths = zip(*(met[place] for place in tips + inner), strict=True)
    labels = tuple(map(tree.label, sources))
    shown = replace(
        tree,
        labels=labels[: len(tips)],
        parents=tuple(numbers[parent] for parent in parents),
        lengths=lengths,
        inner_labels=labels[len(tips) :] if tree.inner_labels else (),
    )
    return Arranged(shown, list(sources))
