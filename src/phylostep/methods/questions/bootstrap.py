"""The bootstrap: how often each group of a tree comes back when the sites are drawn afresh."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from phylostep.calculation.expression import Term
from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.exact import Indices
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.tree import Tree
from phylostep.methods.distances.models import Model, distances_of
from phylostep.methods.questions.rerooting import centred
from phylostep.methods.questions.trees import inner_splits

RESAMPLES_KEPT = 3
MOST_REPLICATES = 100_000


def support(found: Term, replicates: Term) -> Term:
    """As a percentage."""
    return 100 * found / replicates


def groups_of(tree: Tree) -> dict[int, int]:
    """By inner branch: the clade below it if the tree is rooted, and otherwise its split."""
    if not tree.rooted:
        return inner_splits(tree)
    return dict(list(enumerate(tree.clades()))[len(tree.labels) : -1])


@dataclass(frozen=True)
class Resample:
    sites: Indices
    alignment: Alignment
    tree: Tree
    groups: set[int]


class Bootstrap:
    def __init__(
        self,
        alignment: Alignment,
        model: Model,
        build: Callable[[DistanceMatrix], Tree],
        replicates: int,
        seed: int,
        progress: Callable[[], object],
    ) -> None:
        self.alignment, self.model, self.build = alignment, model, build
        self.matrix, _ = distances_of(alignment, model)
        self.tree = centred(build(self.matrix))
        self.groups = groups_of(self.tree)
        self.first: list[Resample] = []
        self.found: Counter[int] = Counter()
        self.replicates, self.seed = replicates, seed
        self.redrawn = 0
        random, ours = np.random.default_rng(seed), set(self.groups.values())
        for _ in range(replicates):
            resample = self._resample(random)
            self.found.update(resample.groups & ours)
            if len(self.first) < RESAMPLES_KEPT:
                self.first.append(resample)
            progress()

    def _resample(self, random: np.random.Generator) -> Resample:
        original = self.alignment
        while True:
            sites = np.sort(random.integers(original.n_sites, size=original.n_sites))
            alignment = replace(original, codes=original.codes.take(sites, axis=1))
            try:
                matrix, _ = distances_of(alignment, self.model)
                break
            except InputError as error:
                self.redrawn += 1
                if self.redrawn > self.replicates + 10:
                    raise InputError(f"Most resamples give no distances. In one, {error}") from None
        # Ties go to the first pair, so in a fixed order they would pass for support.
        order = random.permutation(len(original))
        labels = tuple(original.labels[taxon] for taxon in order)
        shuffled = DistanceMatrix(labels, matrix.values[np.ix_(order, order)], in_floats=True)
        tree = self.build(shuffled).with_tips(original.labels)
        groups = {group for node, group in groups_of(tree).items() if tree.lengths[node]}
        return Resample(sites, alignment, tree, groups)

    def supported_tree(self) -> Tree:
        """The original tree, with each inner node labelled by its support."""
        nodes = range(len(self.tree.labels), len(self.tree.parents))
        labels = [
            f"{support(self.found[self.groups[node]], self.replicates):.3g}"
            if node in self.groups
            else ""
            for node in nodes
        ]
        return replace(self.tree, inner_labels=tuple(labels))
