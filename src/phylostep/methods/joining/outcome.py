"""The tree that the rounds of a joining method make."""

import numpy as np

from phylostep.data.exact import Number
from phylostep.data.tree import NO_PARENT, Tree
from phylostep.methods.joining.rule import Rounds, Rule


def joined_tree(
    labels: tuple[str, ...], rule: Rule, rounds: Rounds, last_edge: Number, noise: float
) -> Tree:
    """Where the rule leaves two nodes, the older hangs from the younger by `last_edge`."""
    taxa = len(labels)
    root = taxa + len(rounds.pairs) - 1
    parents, lengths = np.full(root, root), np.full(root, last_edge, dtype=rounds.between.dtype)
    parents[rounds.pairs] = np.arange(taxa, root + 1)[:, None]
    lengths[rounds.pairs] = rule.branches(rounds, taxa)
    if noise:
        lengths[abs(lengths) <= noise] = 0
    return Tree(
        labels, (*parents.tolist(), NO_PARENT), (*lengths.tolist(), None), rule.nodes_left == 1
    )
