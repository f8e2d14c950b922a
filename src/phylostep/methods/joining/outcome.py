"""The tree that the rounds of a joining method make."""

import numpy as np

from phylostep.data.exact import Indices, Number, Numbers
from phylostep.data.tree import NO_PARENT, Tree


def joined_tree(
    labels: tuple[str, ...], pairs: Indices, branches: Numbers, last_edge: Number, noise: float
) -> Tree:
    """`pairs` and their `branches` have a row for each round.

    Where two nodes are left, the older hangs from the younger by `last_edge`.
    """
    taxa = len(labels)
    root = taxa + len(pairs) - 1
    parents, lengths = np.full(root, root), np.full(root, last_edge, dtype=branches.dtype)
    parents[pairs] = np.arange(taxa, root + 1)[:, None]
    lengths[pairs] = branches
    if noise:
        lengths[abs(lengths) <= noise] = 0
    return Tree(
        labels, (*parents.tolist(), NO_PARENT), (*lengths.tolist(), None), len(pairs) == taxa - 1
    )
