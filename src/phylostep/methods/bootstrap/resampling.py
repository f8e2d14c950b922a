"""Drawing an alignment's sites afresh, and building the tree of each resample."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.exact import Indices
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.tree import Tree
from phylostep.methods.distances.engine import distances_of, drawn_distances
from phylostep.methods.distances.models import Model
from phylostep.methods.joining.history import History
from phylostep.methods.joining.rule import Rule
from phylostep.methods.joining.stack import joined_trees

MOST_TAXA_STACKED = 80
DEEPEST_STACK = 128
MOST_SITES_A_STACK = 8_000_000


class Resample(NamedTuple):
    sites: Indices
    alignment: Alignment
    tree: Tree


class Resampler:
    """Each resample draws its sites, and then an order for the taxa: ties go to the first pair, so
    in a fixed order they would pass for support."""

    def __init__(
        self, alignment: Alignment, model: Model, rule: Rule, seed: int, most_redrawn: int
    ) -> None:
        self.alignment, self.model, self.rule = alignment, model, rule
        self.random = np.random.default_rng(seed)
        self.redrawn, self.most_redrawn = 0, most_redrawn

    def _sites(self) -> Indices:
        return self.random.integers(self.alignment.n_sites, size=self.alignment.n_sites)

    def _order(self) -> tuple[Indices, tuple[str, ...]]:
        order = self.random.permutation(len(self.alignment))
        return order, tuple(self.alignment.labels[taxon] for taxon in order.tolist())

    def resample(self) -> Resample:
        original = self.alignment
        while True:
            sites = np.sort(self._sites())
            alignment = replace(original, codes=original.codes.take(sites, axis=1))
            try:
                matrix, _ = distances_of(alignment, self.model)
                break
            except InputError as error:
                self.redrawn += 1
                if self.redrawn > self.most_redrawn:
                    raise InputError(f"Most resamples give no distances. In one, {error}") from None
        order, labels = self._order()
        shuffled = DistanceMatrix(labels, matrix.values[np.ix_(order, order)], in_floats=True)
        tree = History(shuffled, self.rule).tree()
        return Resample(sites, alignment, tree.with_tips(original.labels))

    def trees(self, count: int) -> Iterator[Tree]:
        """Those of the next resamples; the same as one at a time, but quicker."""
        deepest = min(DEEPEST_STACK, max(MOST_SITES_A_STACK // self.alignment.n_sites, 1))
        is_small = self.rule.nodes_left < len(self.alignment) <= MOST_TAXA_STACKED
        for done in range(0, count, deepest):
            depth, state = min(deepest, count - done), self.random.bit_generator.state
            if is_small and (trees := self._stacked(depth)):
                yield from trees
            else:
                self.random.bit_generator.state = state
                yield from (self.resample().tree for _ in range(depth))

    def _stacked(self, depth: int) -> list[Tree] | None:
        """None if some resample gives no distances, and so must be drawn again."""
        alignment, model = self.alignment, self.model
        times = np.empty((depth, alignment.n_sites), dtype=np.float32)
        shuffles = []
        for row in times:
            row[:] = np.bincount(self._sites(), minlength=len(row))
            shuffles.append(self._order())
        if (squares := drawn_distances(alignment, model, times.T)) is None:
            return None
        orders = np.column_stack([order for order, _ in shuffles])
        matrices = squares[orders[:, None], orders, np.arange(depth)]
        trees = joined_trees([labels for _, labels in shuffles], self.rule, matrices)
        return [tree.with_tips(alignment.labels) for tree in trees]
