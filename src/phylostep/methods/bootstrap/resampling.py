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

RESAMPLES_SHOWN = 3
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
        self.first: list[Resample] = []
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

    def one_by_distances(self, model: Model) -> Tree:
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
        return self._noted(
            self.analysis.tree_of(shuffled), np.bincount(sites, minlength=len(sites))
        )

    def _noted(self, tree: Tree, times: Indices) -> Tree:
        tree = tree.with_tips(self.alignment.labels)
        if len(self.first) < RESAMPLES_SHOWN:
            sites = np.arange(len(times)).repeat(times)
            self.first.append(Resample(sites, self._at(sites), tree))
        return tree

    def trees(self, count: int) -> Iterator[Tree]:
        """Those of the next resamples; the same as one at a time, but quicker."""
        deepest = min(DEEPEST_STACK, max(MOST_SITES_A_STACK // self.alignment.n_sites, 1))
        model, singly = self.analysis.model, 0
        if model:
            # The lengths that the steps show are then just those of the method's own engine.
            singly = min(count, RESAMPLES_SHOWN)
            yield from (self.one_by_distances(model) for _ in range(singly))
        for done in range(singly, count, deepest):
            depth, state = min(deepest, count - done), self.random.bit_generator.state
            if stack := self._with_distances(depth, model) if model else self._drawn(depth):
                yield from map(self._noted, self.analysis.trees_of(stack), stack.times)
            elif model:
                self.random.bit_generator.state = state
                yield from (self.one_by_distances(model) for _ in range(depth))

    def _with_distances(self, depth: int, model: Model) -> Resamples | None:
        """None if the distances are too many to hold, or some resample must be drawn again."""
        if not 2 < len(self.alignment) <= MOST_TAXA_STACKED:
            return None
        drawn = self._drawn(depth)
        times, orders = drawn.times.astype(np.float32).T, drawn.orders.T
        if (squares := drawn_distances(self.alignment, model, times)) is None:
            return None
        return drawn._replace(distances=squares[orders[:, None], orders, np.arange(depth)])
