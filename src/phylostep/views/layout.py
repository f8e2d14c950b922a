"""Where to draw the nodes of a tree."""

import cmath
import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from phylostep.data.tree import Tree

MOST_TIPS_ALWAYS_UNROOTED = 5
MOST_TIPS_UNROOTED_BY_DEFAULT = 16
LONGEST_NAME_UNROOTED = 16
NARROWEST_GAP = 0.07


@dataclass(frozen=True)
class TreeLayout:
    x: NDArray[np.float64]
    y: NDArray[np.float64]
    """Increasing downwards."""
    elbows: bool
    ways: NDArray[np.complex128] | None = None
    """For a tree in the round, the direction of each branch, even one of no length."""

    @cached_property
    def points(self) -> list[complex]:
        return list(map(complex, self.x + 1j * self.y))

    def scaled(self, across: float, down: float) -> Self:
        return replace(self, x=self.x * across, y=self.y * down)

    def branch(self, node: int, parent: int) -> list[complex]:
        """The corners of the line from a parent to its child."""
        start, end = self.points[parent], self.points[node]
        return [start, complex(start.real, end.imag), end] if self.elbows else [start, end]

    def way(self, node: int, parent: int) -> complex:
        if self.ways is not None:
            return complex(self.ways[node])
        start, end = self.branch(node, parent)[-2:]
        return (end - start) / abs(end - start) if end != start else 1


class CircularLayout(TreeLayout):
    """The root is at the origin."""

    def branch(self, node: int, parent: int) -> list[complex]:
        assert self.ways is not None
        start, end = (cmath.phase(-self.ways[each]) for each in (parent, node))
        radius = abs(self.points[parent])
        return [*arc(radius, start + math.pi, end + math.pi), self.points[node]]


def arc(radius: float, start: float, end: float) -> list[complex]:
    """In pieces so short that they stray from the circle by an eighth of a pixel at most."""
    pieces = 1 + int(abs(end - start) * math.sqrt(radius))
    return [cmath.rect(radius, start + (end - start) * at / pieces) for at in range(pieces + 1)]


def is_to_scale(tree: Tree) -> bool:
    return any(tree.lengths[:-1])


def drawn_lengths(tree: Tree) -> list[float]:
    """A negative branch is drawn outwards like any other, and told apart by its line."""
    if not is_to_scale(tree):
        return [1.0] * len(tree.lengths)
    return [abs(float(length or 0)) for length in tree.lengths]


def rectangular(tree: Tree, order: list[int] | None = None) -> TreeLayout:
    """The root at the left, and a row for each tip."""
    lengths, tips = drawn_lengths(tree), len(tree.labels)
    x, y = [0.0] * len(lengths), [0.0] * len(lengths)
    order = order or list(tree.preorder())
    for node in order[1:]:
        x[node] = x[tree.parents[node]] + lengths[node]
    for row, tip in enumerate(node for node in order if node < tips):
        y[tip] = row
    for node, children in enumerate(tree.children[tips:], start=tips):
        rows = [y[child] for child in children]
        y[node] = (min(rows) + max(rows)) / 2
    return TreeLayout(np.array(x), np.array(y), elbows=True)


def cladogram(tree: Tree, order: list[int] | None = None) -> TreeLayout:
    """Rectangular, with the tips in line and the nodes on each path evenly spaced."""
    height = [0] * len(tree.parents)
    for node, parent in enumerate(tree.parents[:-1]):
        height[parent] = max(height[parent], height[node] + 1)
    x = [0.0] * len(height)
    for node in reversed(range(tree.root)):
        start = x[tree.parents[node]]
        x[node] = start + (1 - start) / (height[node] + 1)
    if not order and not tree.rooted:
        # Tips at the node that the tree is written from are neighbors, and should look it.
        order = sorted(tree.preorder(), key=lambda n: height[n] > 0 or tree.parents[n] != tree.root)
    return TreeLayout(np.array(x), rectangular(tree, order).y, elbows=True)


def unrooted(tree: Tree) -> TreeLayout:
    """Equal angles: each subtree has a wedge in proportion to its tips, so none can cross."""
    lengths, tips = drawn_lengths(tree), len(tree.labels)
    wedge = [math.tau / tips if node < tips else 0.0 for node in range(len(lengths))]
    for node, parent in enumerate(tree.parents[:-1]):
        wedge[parent] += wedge[node]
    start, places, ways = [0.0] * len(lengths), [0j] * len(lengths), [1 + 0j] * len(lengths)
    for parent in range(tree.root, tips - 1, -1):
        angle = start[parent]
        for child in tree.children[parent]:
            start[child], ways[child] = angle, cmath.rect(1, angle + wedge[child] / 2)
            places[child] = places[parent] + lengths[child] * ways[child]
            angle += wedge[child]
    points = np.array(places)
    points -= points[:tips].mean()
    # Turn the longest direction to lie across the page, with the first tip at the top left.
    turn = np.exp(-0.5j * np.angle((points[:tips] ** 2).sum()))
    points, turned = points * turn, np.array(ways) * turn
    across, down = -1 if points[0].real > 0 else 1, -1 if points[0].imag > 0 else 1
    turned = across * turned.real + 1j * down * turned.imag
    return TreeLayout(across * points.real, down * points.imag, False, turned)


def circular(rows: TreeLayout) -> CircularLayout:
    """A layout in rows, bent clockwise round its root, with a gap at the right."""
    ways = np.exp(1j * math.tau * (rows.y + 1) / (rows.y.max() + 2))
    return CircularLayout(rows.x * ways.real, rows.x * ways.imag, False, ways)


LAYOUTS = {"unrooted": unrooted, "rectangular": rectangular}


def default_layout(tree: Tree) -> str:
    """Unrooted for an unrooted tree, unless its tips would be too crowded to read."""
    tips, longest = len(tree.labels), max(map(len, tree.labels))
    if tree.rooted or tips > MOST_TIPS_UNROOTED_BY_DEFAULT or longest > LONGEST_NAME_UNROOTED:
        return "rectangular"
    if tips <= MOST_TIPS_ALWAYS_UNROOTED:
        return "unrooted"
    layout = unrooted(tree)
    points = (layout.x + 1j * layout.y)[:tips]
    gaps = abs(points[:, None] - points)[np.triu_indices(tips, 1)]
    return "unrooted" if gaps.min() >= NARROWEST_GAP * gaps.max() else "rectangular"


def scale_bar_length(tree: Tree, layout: TreeLayout) -> float | None:
    """A round length of about a fifth of the drawing's width."""
    rough = float(np.ptp(layout.x)) / 5
    if not is_to_scale(tree) or rough == 0:
        return None
    power = 10.0 ** math.floor(math.log10(rough))
    return next((size for size in (5 * power, 2 * power) if size <= rough), power)
