"""Many small matrices joined in step, for their trees alone.

A round of the engine costs some 20 µs however small the matrix. Here one round serves the whole
stack, which is the last axis of every array.
"""

import numpy as np

from phylostep.calculation.number_style import FLOAT_NOISE
from phylostep.data.tree import Tree
from phylostep.methods.joining.picking import partly_adjusted, ties_with
from phylostep.methods.joining.rule import Pair, Rounds, Rule, joined_tree
from phylostep.stepping.resamples import Resamples


def joined_trees(rule: Rule, resamples: Resamples, _settings: object = None) -> list[Tree]:
    matrices, labels = resamples.distances, resamples.labels
    taxa, _, depth = matrices.shape
    stack, diagonal = np.arange(depth), np.arange(taxa)
    noise = FLOAT_NOISE * matrices.max(axis=(0, 1))
    tables = np.stack([matrices] * rule.tables)
    nodes = np.repeat(diagonal[:, None], depth, axis=1)
    in_use, leaves, sums = np.ones((taxa, depth)), np.ones((taxa, depth)), np.zeros((taxa, depth))
    taken = []
    for active in range(taxa, rule.nodes_left, -1):
        if rule.has_divergences:
            sums = tables[0].sum(axis=0)
        r = np.where(in_use, rule.divergences(sums, active), -np.inf)
        partial = partly_adjusted(tables[0], r)
        partial[diagonal, diagonal] = np.inf
        by_row = partial.min(axis=1)
        least = np.where(in_use, rule.criterion(by_row, r, 0), np.inf).min(axis=0)
        first = ties_with(least, by_row, r, noise).argmax(axis=0)
        second = ties_with(least, partial[first, :, stack].T, r[first, stack], noise).argmax(axis=0)
        i, j = np.minimum(first, second), np.maximum(first, second)
        in_use[i, stack] = in_use[j, stack] = 0
        pair = Pair(
            tables[:, :, i, stack],
            tables[:, :, j, stack],
            tables[:, i, j, stack],
            (sums[i, stack], sums[j, stack]),
            (leaves[i, stack], leaves[j, stack]),
            leaves,
            in_use,
            active,
        )
        taken.append(((nodes[i, stack], nodes[j, stack]), pair.between[0], pair.row_sums))
        for table, row in zip(tables, rule.new_rows(pair), strict=True):
            table[:, i, stack] = row = row * in_use
            table[i, :, stack] = row.T
            table[:, j, stack] = table[j, :, stack] = 0
        nodes[i, stack], in_use[i, stack] = 2 * taxa - active, 1
        leaves[i, stack] = sum(pair.leaves)
    columns = (np.moveaxis(np.array(column), -1, 0) for column in zip(*taken, strict=True))
    last_edges = tables[0].sum(axis=(0, 1)) / 2
    return [
        joined_tree(labels(at), own.pairs, rule.branches(own, taxa), last_edges[at], noise[at])
        for at, own in enumerate(map(Rounds, *columns))
    ]
