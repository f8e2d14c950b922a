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
from phylostep.methods.bootstrap.analysis import Analysis
from phylostep.methods.distances.engine import distances_of, drawn_distances
from phylostep.methods.distances.models import Model
from phylostep.stepping.resamples import Resamples

MOST_TAXA_STACKED = 80
DEEPEST_STACK = 128
MOST_SITES_A_STACK = 8_000_000


class Resample(NamedTuple):
    sites: Indices
    alignment: Alignment
    tree: Tree


class Resampler:
    """Each resample draws its sites, and then an order for the taxa: ties go to the first, so in
    a fixed order they would pass for support."""

    def __init__(self, analysis: Analysis, seed: int, most_redrawn: int) -> None:
        self.analysis, self.alignment = analysis, analysis.alignment
        self.random = np.random.default_rng(seed)
        self.redrawn, self.most_redrawn = 0, most_redrawn

    def _sites(self) -> Indices:
        return self.random.integers(self.alignment.n_sites, size=self.alignment.n_sites)

    def _order(self) -> Indices:
        return self.random.permutation(len(self.alignment))

    def _drawn(self, count: int) -> Resamples:
        times = np.empty((count, self.alignment.n_sites), dtype=np.intp)
        orders = []
        for row in times:
            row[:] = np.bincount(self._sites(), minlength=len(row))
            orders.append(self._order())
        return Resamples(self.alignment, times, np.array(orders))

    def _at(self, sites: Indices) -> Alignment:
        return replace(self.alignment, codes=self.alignment.codes.take(sites, axis=1))

    def resample(self) -> Resample:
        if model := self.analysis.model:
            sites, tree = self._by_distances(model)
        else:
            drawn = self._drawn(1)
            sites = np.arange(self.alignment.n_sites).repeat(drawn.times[0])
            (tree,) = self.analysis.trees_of(drawn)
        return Resample(sites, self._at(sites), tree.with_tips(self.alignment.labels))

    def _by_distances(self, model: Model) -> tuple[Indices, Tree]:
        while True:
            sites = np.sort(self._sites())
            try:
                matrix, _ = distances_of(self._at(sites), model)
                break
            except InputError as error:
                self.redrawn += 1
                if self.redrawn > self.most_redrawn:
                    raise InputError(f"Most resamples give no distances. In one, {error}") from None
        order = self._order()
        labels = tuple(matrix.labels[taxon] for taxon in order.tolist())
        shuffled = DistanceMatrix(labels, matrix.values[np.ix_(order, order)], in_floats=True)
        return sites, self.analysis.tree_of(shuffled)

    def trees(self, count: int) -> Iterator[Tree]:
        """Those of the next resamples; the same as one at a time, but quicker."""
        deepest = min(DEEPEST_STACK, max(MOST_SITES_A_STACK // self.alignment.n_sites, 1))
        for done in range(0, count, deepest):
            depth, state = min(deepest, count - done), self.random.bit_generator.state
            if stack := self._stack(depth):
                trees = self.analysis.trees_of(stack)
                yield from (tree.with_tips(self.alignment.labels) for tree in trees)
            else:
                self.random.bit_generator.state = state
                yield from (self.resample().tree for _ in range(depth))

    def _stack(self, depth: int) -> Resamples | None:
        """None if the distances are too many to hold, or some resample must be drawn again."""
        alignment, model = self.alignment, self.analysis.model
        if not model:
            return self._drawn(depth)
        if not 2 < len(alignment) <= MOST_TAXA_STACKED:
            return None
        drawn = self._drawn(depth)
        times, orders = drawn.times.astype(np.float32).T, drawn.orders.T
        if (squares := drawn_distances(alignment, model, times)) is None:
            return None
        return drawn._replace(distances=squares[orders[:, None], orders, np.arange(depth)])
