"""Where to draw the nodes of a tree."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from phylostep.data.errors import InputError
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

    def branch(self, node: int, parent: int) -> list[tuple[float, float]]:
        """The corners of the line from a parent to its child."""
        start, end = (self.x[parent], self.y[parent]), (self.x[node], self.y[node])
        return [start, (start[0], end[1]), end] if self.elbows else [start, end]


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


def cladogram(tree: Tree) -> TreeLayout:
    """Rectangular, with the tips in line and the nodes on each path evenly spaced."""
    height = [0] * len(tree.parents)
    for node, parent in enumerate(tree.parents[:-1]):
        height[parent] = max(height[parent], height[node] + 1)
    x = [0.0] * len(height)
    for node in reversed(range(tree.root)):
        start = x[tree.parents[node]]
        x[node] = start + (1 - start) / (height[node] + 1)
    order = list(tree.preorder())
    if not tree.rooted:
        # Tips at the node that the tree is written from are neighbors, and should look it.
        order.sort(key=lambda node: height[node] > 0 or tree.parents[node] != tree.root)
    return TreeLayout(np.array(x), rectangular(tree, order).y, elbows=True)


def unrooted(tree: Tree) -> TreeLayout:
    """Equal angles: each subtree has a wedge in proportion to its tips, so none can cross."""
    lengths, tips = drawn_lengths(tree), len(tree.labels)
    wedge = [math.tau / tips if node < tips else 0.0 for node in range(len(lengths))]
    for node, parent in enumerate(tree.parents[:-1]):
        wedge[parent] += wedge[node]
    start, places = [0.0] * len(lengths), [0j] * len(lengths)
    for parent in range(tree.root, tips - 1, -1):
        angle = start[parent]
        for child in tree.children[parent]:
            start[child], middle = angle, angle + wedge[child] / 2
            direction = complex(math.cos(middle), math.sin(middle))
            places[child] = places[parent] + lengths[child] * direction
            angle += wedge[child]
    points = np.array(places)
    points -= points[:tips].mean()
    # Turn the longest direction to lie across the page, with the first tip at the top left.
    points *= np.exp(-0.5j * np.angle((points[:tips] ** 2).sum()))
    x, y = points.real, points.imag
    return TreeLayout(-x if x[0] > 0 else x, -y if y[0] > 0 else y, elbows=False)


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


def lay_out(tree: Tree, name: str | None = None) -> TreeLayout:
    if name is not None and name not in LAYOUTS:
        raise InputError(f'There is no layout "{name}". Use "unrooted" or "rectangular".')
    return LAYOUTS[name or default_layout(tree)](tree)


def scale_bar_length(tree: Tree, layout: TreeLayout) -> float | None:
    """A round length of about a fifth of the drawing's width."""
    rough = float(np.ptp(layout.x)) / 5
    if not is_to_scale(tree) or rough == 0:
        return None
    power = 10.0 ** math.floor(math.log10(rough))
    return next((size for size in (5 * power, 2 * power) if size <= rough), power)
