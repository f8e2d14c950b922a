"""Showing trees that are given, rather than being built."""

from collections.abc import Sequence

import numpy as np

from phylostep.calculation.expression import Quantity
from phylostep.calculation.number_style import NumberStyle
from phylostep.data.tree import Tree
from phylostep.data.wording import listed
from phylostep.stepping.panels import TreePanel

MOST_TAXA_UNROOTED = 7


def style_of(*trees: Tree) -> NumberStyle:
    lengths = [abs(float(length)) for tree in trees for length in tree.lengths if length]
    return NumberStyle.suiting(np.array(lengths))


def branch_of(tree: Tree, node: int, key: str) -> Quantity:
    """`key` tells this tree's branches from those of others in the same walk."""
    name = f"branch to {tree.labels[node]}" if node < len(tree.labels) else "inner branch"
    return Quantity(f"{key}:{node}", name, tree.lengths[node] or 0, branches=(node,))


def panel_of(tree: Tree, title: str, fresh: Sequence[int] = (), key: str = "") -> TreePanel:
    """With a `key`, its branches carry their lengths."""
    has_lengths = key and None not in tree.lengths[:-1]
    branch = (lambda node: branch_of(tree, node, key)) if has_lengths else None
    # In the round there is little room for inner labels, and no telling which side they are about.
    layout = "rectangular" if tree.inner_labels else None
    return TreePanel(tree, tree.drawn_labels, title, fresh=fresh, branch=branch, layout=layout)


def shape_panel(
    tree: Tree, title: str = "", fresh: Sequence[int] = (), n_taxa: int = 0
) -> TreePanel:
    """A tree without lengths. One that is to grow to `n_taxa` has the layout that will suit it."""
    names = [*tree.labels, *[""] * (len(tree.parents) - len(tree.labels))]
    is_round = not tree.rooted and (n_taxa or len(tree.labels)) <= MOST_TAXA_UNROOTED
    return TreePanel(
        tree, names, title, fresh=fresh, shape_only="unrooted" if is_round else "cladogram"
    )


def group_name(tips: Sequence[int], tree: Tree) -> str:
    return listed([tree.labels[tip] for tip in tips], most=4)
