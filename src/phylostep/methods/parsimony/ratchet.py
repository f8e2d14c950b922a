"""The parsimony ratchet, which is the search for real data."""

from functools import partial

import numpy as np

from phylostep.data.progress import tracked
from phylostep.methods.parsimony.bits import pack, pack_informative
from phylostep.methods.parsimony.scorer import PackedScorer
from phylostep.trees.patterns import SitePatterns
from phylostep.trees.plateau import BestTrees
from phylostep.trees.splits import Splits
from phylostep.trees.spr import NEAR_REACH, descend, spr
from phylostep.trees.topology import Topology


def ratchet(
    patterns: SitePatterns, start: Topology, seed: int, rounds: int, most_trees: int
) -> BestTrees:
    """Nixon's (1999) way out of a local optimum: search on reweighted sites, then on the real ones.

    The weights are a bootstrap sample of the informative sites.
    """
    random = np.random.default_rng(seed)
    scorer_of = partial(PackedScorer, pack_informative(patterns))
    counts = patterns.counts * patterns.informative
    sites = int(counts.sum())
    scorer = scorer_of(start)
    score, best = scorer.score(), [start]
    dead_ends: set[Splits] = set()
    for _ in tracked("Ratchet", range(rounds if sites else 0)):
        drawn = random.multinomial(sites, counts / sites)
        reweighted = PackedScorer(pack(patterns, drawn * patterns.site_weights), best[-1])
        descend(reweighted, NEAR_REACH, set())
        scorer.move_to(reweighted.topology)
        descend(scorer, NEAR_REACH, dead_ends)
        reached = scorer.score()
        if reached < score:
            score, best = reached, []
        if reached == score:
            best.append(scorer.topology)
    return spr(scorer_of, best, most_trees)
