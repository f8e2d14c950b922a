"""Searches for real data: subtree pruning and regrafting (SPR), and the parsimony ratchet."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import numpy as np

from phylostep.data.progress import task
from phylostep.methods.parsimony.bits import Packed, pack, pack_informative
from phylostep.methods.parsimony.plateau import MOST_TREES, BestTrees, by_spr, explore
from phylostep.methods.parsimony.scorer import Moves, Scorer
from phylostep.trees.patterns import SitePatterns
from phylostep.trees.topology import Splits, Topology, splits

ROUNDS = 100
# Within a round of the ratchet, a subtree moves past at most this many nodes.
RATCHET_REACH = 6
# On a large tree, equally good trees are sought only by short moves, since each must be searched.
MOST_TAXA_FOR_FAR_TIES = 60
TIE_REACH = 4


def _improve(scorer: Scorer, moves: Moves) -> bool:
    """Make the best of `moves`, if it lowers the score."""
    if moves.extra.min(initial=0) == 0:
        return False
    scorer.move_to(moves.apply(scorer.topology, int(moves.extra.argmin())))
    return True


def descend(scorer: Scorer, reach: int | None, dead_ends: set[Splits]) -> None:
    """Rearrange until nothing helps, trying near moves first because they are cheap to score.

    `dead_ends` remembers the trees where that happened, so that none is examined twice.
    """
    with task("Moving subtrees") as advance:
        while True:
            advance()
            while _improve(scorer, scorer.swaps()):
                pass
            if (key := splits(scorer.topology)) in dead_ends:
                return
            if not any(_improve(scorer, moves) for moves in scorer.regrafts(reach)):
                dead_ends.add(key)
                return


def spr(packed: Packed, starts: Sequence[Topology], most_trees: int = MOST_TREES) -> BestTrees:
    """From equally good `starts` to a tree that no SPR improves, and others as good."""
    scorer = Scorer(packed, starts[0])
    reach = None if packed.n_taxa <= MOST_TAXA_FOR_FAR_TIES else TIE_REACH
    while True:
        score = scorer.score()
        for each_reach in (RATCHET_REACH, None):
            descend(scorer, each_reach, set())
        if scorer.score() < score:
            starts = [scorer.topology]
        found = explore(scorer, starts, partial(by_spr, reach=reach), most_trees)
        if isinstance(found, BestTrees):
            return found
        starts = [found.topology]
        scorer.move_to(found.topology)


def ratchet(
    patterns: SitePatterns,
    start: Topology,
    seed: int,
    rounds: int = ROUNDS,
    most_trees: int = MOST_TREES,
) -> BestTrees:
    """Nixon's (1999) way out of a local optimum: search on reweighted sites, then on the real ones.

    The weights are a bootstrap sample of the informative sites.
    """
    random = np.random.default_rng(seed)
    packed = pack_informative(patterns)
    counts = patterns.counts * patterns.informative
    sites = int(counts.sum())
    scorer = Scorer(packed, start)
    score, best = scorer.score(), [start]
    dead_ends: set[Splits] = set()
    with task("Ratchet", rounds) as advance:
        for _ in range(rounds if sites else 0):
            drawn = random.multinomial(sites, counts / sites)
            reweighted = Scorer(pack(patterns, drawn * patterns.site_weights), best[-1])
            descend(reweighted, RATCHET_REACH, set())
            scorer.move_to(reweighted.topology)
            descend(scorer, RATCHET_REACH, dead_ends)
            reached = scorer.score()
            if reached < score:
                score, best = reached, []
            if reached == score:
                best.append(scorer.topology)
            advance()
    return spr(packed, best, most_trees)
