"""A tree's branch lengths, for work that needs every one of them."""

import numpy as np

from phylostep.data.errors import InputError
from phylostep.data.exact import Numbers
from phylostep.data.tree import Tree


def lengths_of(tree: Tree) -> Numbers:
    """Of the branch above each node but the root."""
    for node, length in enumerate(tree.lengths[:-1]):
        if length is None or length < 0:
            which = f'"{tree.label(node)}"' if tree.label(node) else "an inner node"
            raise InputError(
                f"The branch to {which} has {'no' if length is None else 'a negative'} length."
                " Give every branch a length of 0 or more, as in (A:0.1,B:0.2);"
            )
    return np.array(tree.lengths[:-1], dtype=float)
