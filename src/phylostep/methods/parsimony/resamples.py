"""The searches of many resamples at once, for their groups alone.

A search spends most of its time in Python's overhead for each taxon and swap. Here addition and
NNI take each step for a whole forest, with a tree for each resample, and decide as `Stepwise` does
until no swap helps. Equally good trees are then left to `TiedTrees`.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from phylostep.data.alignment import Alignment
from phylostep.data.exact import Indices
from phylostep.data.tree import Tree
from phylostep.methods.parsimony.bits import WORD, Packed, pack, pack_informative
from phylostep.methods.parsimony.scorer import BATCH_WORDS, PackedScorer
from phylostep.methods.parsimony.search import Search, SearchSettings
from phylostep.methods.parsimony.ties import TiedTrees, shared_after_regrafts
from phylostep.stepping.resamples import Resamples
from phylostep.trees.patterns import SitePatterns
from phylostep.trees.plateau import strict_consensus
from phylostep.trees.scorer import ScorerOf
from phylostep.trees.splits import Splits, tree_of_splits
from phylostep.trees.spr import MOST_TAXA_FOR_FAR_TIES, TIE_REACH, spr
from phylostep.trees.stepwise import Stepwise
from phylostep.trees.topology import (
    ENDS,
    Topology,
    branches,
    first_tree,
    inner_branches,
    swapped,
    with_taxon,
)

MOST_WORDS_A_FOREST = 1 << 22
# A forest gives each site a bit. Past this many, it is quicker to weigh each pattern once.
MOST_SITES_A_PATTERN = 16
# Those of the subtrees around a branch.
SETS_A_SWAP = 4
# The searches that do not list a resample's equally good trees.
SHORTENED = ("nni", "spr")


def resampling_notes(settings: SearchSettings) -> tuple[str, ...]:
    note = (
        "To save time, a resample may pass over equally good trees that bring no new group, so"
        " a support may differ from one found by listing the trees."
    )
    return (note,) if settings.search in SHORTENED else ()


def agreed_trees(resamples: Resamples, settings: SearchSettings) -> Iterator[Tree]:
    """For each resample, the strict consensus of its best trees."""
    for at, groups in enumerate(_agreed_groups(resamples, settings)):
        yield tree_of_splits(groups, resamples.labels(at))


def _agreed_groups(resamples: Resamples, settings: SearchSettings) -> Iterator[Splits]:
    patterns, (count, taxa) = SitePatterns.of(resamples.alignment), resamples.orders.shape
    weights = patterns.site_weights * patterns.informative
    sites = int(weights @ patterns.counts)
    most_sites = MOST_SITES_A_PATTERN * max(int(np.count_nonzero(weights)), WORD)
    if taxa < 4 or patterns.ladders or not 0 < sites <= most_sites:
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
        most = settings.max_trees if settings.search in SHORTENED else 1
        for tree, ties in enumerate(forest.try_swaps(most)):
            if settings.search == "nni":
                yield ties.shared
            elif settings.search == "spr":
                yield _with_regrafts(partial(forest.scorer_of, tree), ties)
            else:
                yield _going_on(resamples.alignment_of(first + tree), ties.start, settings)


def _with_regrafts(scorer_of: ScorerOf, ties: TiedTrees) -> Splits:
    start = ties.start
    if len(start) // ENDS <= MOST_TAXA_FOR_FAR_TIES:
        return shared_after_regrafts(scorer_of(start), ties, None)
    (best,) = spr(scorer_of, [start], 1).topologies
    return shared_after_regrafts(scorer_of(best), TiedTrees(best, ties.most_trees), TIE_REACH)


def _going_on(resample: Alignment, start: Topology, settings: SearchSettings) -> Splits:
    """These searches need the resample's own patterns, and the true scores that those give."""
    patterns = SitePatterns.of(resample)
    scorer_of = partial(PackedScorer, pack_informative(patterns))
    search = Search(patterns, settings, Stepwise(scorer_of, start, settings.max_trees))
    return strict_consensus(search.best, scorer_of)


def _packed(patterns: SitePatterns, times: Indices, orders: Indices) -> Packed:
    """The taxa of one resample after those of another. A site has a bit each time it counts."""
    once = pack(patterns, patterns.informative.astype(np.intp)).tips
    # Each pattern's column, and then one of padding, which allows every state.
    bits = np.unpackbits(once.view(np.uint8), axis=2)
    allows = np.pad(bits, [(0, 0), (0, 0), (0, 1)], constant_values=1)
    by_column = np.ascontiguousarray(allows.transpose(2, 0, 1))
    column_of_site = (patterns.informative.cumsum() - 1)[patterns.pattern_of_site]
    words = 1 + times.sum(axis=1).max() // WORD
    tips = np.empty((len(once), *orders.shape, words), dtype=np.uint64)
    for at, own_times in enumerate(times):
        columns = np.full(words * WORD, -1)
        columns[: own_times.sum()] = column_of_site.repeat(own_times)
        # Quicker than packbits, which would need each taxon's sites side by side.
        eighths = by_column.take(columns, axis=0).reshape(8, -1, *allows.shape[:2])
        octets = np.zeros_like(eighths[0])
        for eighth in eighths:
            octets += octets + eighth
        sets = np.ascontiguousarray(octets.transpose(1, 2, 0)).view(np.uint64)
        tips[:, at] = sets[:, orders[at]]
    return Packed(tips.reshape(len(once), orders.size, words), np.ones(words))


class _Searches:
    def __init__(self, packed: Packed, trees: int) -> None:
        self.trees, self.taxa = trees, packed.n_taxa // trees
        self.starts = ENDS * self.taxa * np.arange(trees)
        forest = first_tree(self.taxa) + self.starts[:, None]
        self.scorer = PackedScorer(packed, forest.ravel())

    def _own(self, tree: int, each_taxon: int = ENDS) -> slice:
        return slice(tree * each_taxon * self.taxa, (tree + 1) * each_taxon * self.taxa)

    def topology(self, tree: int) -> Topology:
        return np.asarray(self.scorer.topology[self._own(tree)] - self.starts[tree])

    def scorer_of(self, tree: int, topology: Topology) -> PackedScorer:
        """For one resample alone."""
        whole = self.scorer
        packed = replace(whole.packed, tips=whole.packed.tips[:, self._own(tree, 1)])
        scorer = PackedScorer(packed, self.topology(tree), whole.sets[:, self._own(tree)].copy())
        scorer.move_to(topology)
        return scorer

    def _batches(self, rows: int, sets_a_row: int) -> Iterator[slice]:
        size = 1 + BATCH_WORDS // (sets_a_row * self.scorer.packed.words_per_set)
        return (slice(first, first + size) for first in range(0, rows, size))

    def add_taxa(self) -> None:
        scorer, packed = self.scorer, self.scorer.packed
        for taxon in range(3, self.taxa):
            ends = branches(scorer.topology).reshape(self.trees, -1)
            added, best = self.starts // ENDS + taxon, np.empty(self.trees, dtype=np.intp)
            for batch in self._batches(*ends.shape):
                places = scorer.branch_sets(ends[batch])
                extra = packed.changes(places, packed.tips[:, added[batch], None])
                best[batch] = extra.argmin(axis=1)
            scorer.move_to(with_taxon(scorer.topology, added, ends[np.arange(self.trees), best]))

    def try_swaps(self, most_trees: int) -> list[TiedTrees]:
        """Until none helps, in a resample's tree or in those of its ties."""
        scorer, going = self.scorer, list(range(self.trees))
        last_branch = np.full(self.trees, -1)
        found: dict[int, TiedTrees] = {}
        while going:
            ends = inner_branches(scorer.topology).reshape(self.trees, -1)[going]
            batches = self._batches(len(ends), SETS_A_SWAP * ends.shape[1])
            tables = [scorer.swaps(ends[batch].ravel()) for batch in batches]
            extra = np.hstack(tables).reshape(2, *ends.shape)
            ends, helps = ends - self.starts[going, None], extra.min(axis=0) < 0
            later = helps & (ends > last_branch[going, None])
            next_up = np.where(later.any(axis=1), later.argmax(axis=1), helps.argmax(axis=1))
            forest, going_on = scorer.topology.copy(), []
            for row, (tree, at) in enumerate(zip(going, next_up.tolist(), strict=True)):
                own = self.topology(tree)
                if helps[row, at]:
                    found.pop(tree, None)
                    last_branch[tree] = end = ends.item(row, at)
                    own = swapped(own, end, int(extra[:, row, at].argmin()))
                else:
                    ties = found[tree] = found.get(tree) or TiedTrees(own, most_trees)
                    tied = np.argwhere(extra[:, row] == 0).tolist()
                    ties.meet_swaps(own, [(ends.item(row, column), way) for way, column in tied])
                    if not ties.waiting:
                        continue
                    own = ties.waiting.popleft()
                forest[self._own(tree)] = own + self.starts[tree]
                going_on.append(tree)
            going = going_on
            scorer.move_to(forest)
        return [found[tree] for tree in range(self.trees)]
