"""The searches of many resamples at once, for their groups alone.

A search spends most of its time in Python's overhead for each taxon and swap. Here addition and
NNI take each step for a whole forest, with a tree for each resample, and decide as `Stepwise` does.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from phylostep.data.exact import Indices
from phylostep.data.tree import Tree
from phylostep.methods.parsimony.bits import WORD, Packed, pack_columns
from phylostep.methods.parsimony.scorer import PackedScorer
from phylostep.methods.parsimony.search import Search, SearchSettings
from phylostep.stepping.resamples import Resamples
from phylostep.trees.patterns import Flags, SitePatterns
from phylostep.trees.plateau import strict_consensus
from phylostep.trees.splits import Splits, tree_of_splits
from phylostep.trees.stepwise import Stepwise
from phylostep.trees.topology import (
    ENDS,
    branches,
    first_tree,
    inner_branches,
    splits,
    swapped,
    with_taxon,
)

MOST_WORDS_A_FOREST = 1 << 19
# A forest gives each site a bit. Past this many, it is quicker to weigh each pattern once.
MOST_SITES_A_PATTERN = 16


def agreed_trees(resamples: Resamples, settings: SearchSettings) -> Iterator[Tree]:
    """For each resample, the strict consensus of its best trees."""
    patterns = SitePatterns.of(resamples.alignment)
    for at, groups in enumerate(_agreed_groups(resamples, patterns, settings)):
        yield tree_of_splits(groups, resamples.labels(at))


def _agreed_groups(
    resamples: Resamples, patterns: SitePatterns, settings: SearchSettings
) -> Iterator[Splits]:
    count, taxa = resamples.orders.shape
    weights = patterns.site_weights * patterns.informative
    sites = int(weights @ patterns.counts)
    most_sites = MOST_SITES_A_PATTERN * max(int(np.count_nonzero(weights)), WORD)
    if taxa < 4 or patterns.ladders or sites > most_sites:
        for at in range(count):
            search = Search.of(resamples.alignment_of(at), settings)
            yield strict_consensus(search.best, search.stepwise.scorer_of)
        return
    words = ENDS * taxa * len(patterns.alignment.states) * (1 + sites // WORD)
    depth = 1 + MOST_WORDS_A_FOREST // words
    for first in range(0, count, depth):
        part = slice(first, first + depth)
        times = resamples.times[part] * weights[patterns.pattern_of_site]
        forest = _Searches(_packed(patterns, times, resamples.orders[part]), len(times))
        forest.add_taxa()
        has_ties = forest.try_swaps()
        for tree, topology in enumerate(forest.topologies):
            if settings.search == "nni" and not has_ties[tree]:
                yield splits(topology)
                continue
            scorer_of = partial(PackedScorer, forest.packed(tree))
            stepwise = Stepwise(scorer_of, topology, settings.max_trees)
            best = stepwise.best
            if settings.search != "nni":
                drawn = SitePatterns.of(resamples.alignment_of(first + tree))
                best = Search(drawn, settings, stepwise).best
            yield strict_consensus(best, scorer_of)


def _packed(patterns: SitePatterns, times: Indices, orders: Indices) -> Packed:
    """The taxa of one resample after those of another. A site has a bit each time it counts."""
    words = 1 + times.sum(axis=1).max() // WORD
    columns = np.full((len(times), words * WORD), -1)
    for row, own_times in zip(columns, times, strict=True):
        row[: own_times.sum()] = patterns.pattern_of_site.repeat(own_times)
    sets = pack_columns(patterns, columns.ravel()).reshape(-1, orders.shape[1], len(times), words)
    tips = sets[:, orders, np.arange(len(times))[:, None]]
    return Packed(np.ascontiguousarray(tips).reshape(len(sets), orders.size, words), np.ones(words))


class _Searches:
    def __init__(self, packed: Packed, trees: int) -> None:
        self.trees, self.taxa = trees, packed.n_taxa // trees
        self.starts = ENDS * self.taxa * np.arange(trees)[:, None]
        self.scorer = PackedScorer(packed, (first_tree(self.taxa) + self.starts).ravel())

    @property
    def topologies(self) -> Indices:
        """A row for each tree."""
        return np.asarray(self.scorer.topology.reshape(self.trees, -1) - self.starts)

    def packed(self, tree: int) -> Packed:
        packed = self.scorer.packed
        return replace(packed, tips=packed.tips[:, tree * self.taxa : (tree + 1) * self.taxa])

    def add_taxa(self) -> None:
        scorer, packed, trees = self.scorer, self.scorer.packed, np.arange(self.trees)
        for taxon in range(3, self.taxa):
            ends, added = branches(scorer.topology), trees * self.taxa + taxon
            tips = packed.tips.take(added.repeat(2 * taxon - 3), axis=1)
            extra = packed.changes(scorer.branch_sets(ends), tips).reshape(self.trees, -1)
            best = ends.reshape(extra.shape)[trees, extra.argmin(axis=1)]
            scorer.move_to(with_taxon(scorer.topology, added, best))

    def try_swaps(self) -> Flags:
        """Until none helps. Gives for each tree whether some swap leaves it as good."""
        scorer, going = self.scorer, np.arange(self.trees)
        last_branch, has_ties = np.full(self.trees, -1), np.zeros(self.trees, dtype=bool)
        while len(going):
            ends = inner_branches(scorer.topology).reshape(self.trees, -1)[going]
            extra = scorer.swaps(ends.ravel()).reshape(2, *ends.shape)
            has_ties[going] = (extra == 0).any(axis=(0, 2))
            helps = extra.min(axis=0) < 0
            later = helps & (ends > last_branch[going, None])
            next_up = np.where(later.any(axis=1), later.argmax(axis=1), helps.argmax(axis=1))
            rows = np.flatnonzero(helps.any(axis=1))
            going, at, topologies = going[rows], (rows, next_up[rows]), self.topologies
            last_branch[going] = ends[at]
            local = ends[at] - self.starts[going, 0]
            for tree, end, way in zip(going, local.tolist(), extra.argmin(axis=0)[at], strict=True):
                topologies[tree] = swapped(topologies[tree], end, way)
            scorer.move_to((topologies + self.starts).ravel())
        return has_ties
