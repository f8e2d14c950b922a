"""Moves, stepwise addition, NNI, SPR, the ratchet, and branch and bound."""

import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from parsimony import cases
from parsimony.cases import (
    alignments,
    dna,
    fitch_score,
    quick,
    random_topology,
    scorer_of,
    simulated,
    stepwise_on,
)

from phylostep.data.errors import InputError
from phylostep.methods.parsimony.bits import pack_informative, pack_variable
from phylostep.methods.parsimony.exact import branch_and_bound
from phylostep.methods.parsimony.ratchet import ratchet
from phylostep.methods.parsimony.scorer import PackedScorer
from phylostep.trees.patterns import SitePatterns
from phylostep.trees.plateau import BestTrees, strict_consensus
from phylostep.trees.scorer import moves_within, nni_moves
from phylostep.trees.spr import spr
from phylostep.trees.stepwise import KEEP, Swap
from phylostep.trees.topology import as_tree, splits

randoms = st.integers(0, 10**6).map(random.Random)


def search(alignment, how, most_trees=100):
    patterns = SitePatterns.of(alignment)
    best = stepwise_on(patterns, most_trees).best
    if how == "spr":
        return spr(scorer_of(pack_informative(patterns)), best.topologies, most_trees)
    if how == "ratchet":
        return ratchet(patterns, best.topologies[0], 1, 10, most_trees)
    return branch_and_bound(patterns, best, most_trees) if how == "exact" else best


def pairs_in(found):
    """The cherries of a tree of five taxa, such as "12 45"."""
    sides = [side if side.bit_count() == 2 else side ^ 31 for side in found]
    pairs = [side for side in sides if side.bit_count() == 2]
    return " ".join(sorted("".join(str(t + 1) for t in range(5) if p >> t & 1) for p in pairs))


every_search = pytest.mark.parametrize("how", ["nni", "spr", "ratchet", "exact"])


@every_search
def test_lakshmans_five_sequences(how):
    best = search(dna(cases.FIVE), how)
    assert (best.score, best.capped) == (7, False)
    assert sorted(pairs_in(splits(tree)) for tree in best.topologies) == ["12 34", "12 45", "13 45"]
    assert (
        pairs_in(strict_consensus(best, scorer_of(pack_variable(SitePatterns.of(dna(cases.FIVE))))))
        == ""
    )


def test_lakshmans_fourth_sequence_scores_6_7_or_8():
    patterns = SitePatterns.of(dna(cases.FIVE))
    fourth = stepwise_on(patterns).decisions[0]
    assert PackedScorer(pack_variable(patterns), fourth.before).score() == 4
    assert sorted(fourth.scores) == [6, 7, 8]


@every_search
@pytest.mark.parametrize(
    ("rows", "score", "trees"),
    [(["AC", "AG"], 1, 1), (["AC", "AG", "TT"], 3, 1), (["AA"] * 4, 0, 3), (["-"] * 5, 0, 15)],
)
def test_trivial_data(rows, score, trees, how):
    best = search(dna(rows), how)
    assert (best.score, len(best.topologies)) == (score, trees)


@every_search
def test_identical_sequences_fill_the_cap_and_resolve_nothing(how):
    alignment = dna(["AAC"] * 20 + ["ACC"] * 20)
    best = search(alignment, how, most_trees=5)
    assert (best.score, len(set(map(splits, best.topologies))), best.capped) == (1, 5, True)
    shared = strict_consensus(best, scorer_of(pack_variable(SitePatterns.of(alignment))))
    assert [side for side in shared if 1 < side.bit_count() < 39] == [(1 << 40) - (1 << 20)]


@quick(12)
@given(alignments(fewest=4, most=8), randoms)
def test_every_move_is_scored_as_the_tree_it_makes(alignment, random):
    patterns, n = SitePatterns.of(alignment), len(alignment)
    scorer = PackedScorer(pack_informative(patterns), random_topology(n, random))
    scorer.move_to(random_topology(n, random))
    score, neighbours = scorer.score(), set()
    for moves in moves_within(scorer, None):
        for move, extra in enumerate(moves.extra):
            moved = moves.apply(scorer.topology, move)
            assert fitch_score(moved, patterns) == score + extra
            neighbours.add(splits(moved))
    # The size of an SPR neighbourhood (Allen and Steel 2001).
    assert len(neighbours) == 2 * (n - 3) * (2 * n - 7)


@quick(25)
@given(alignments(fewest=4, most=7), randoms)
def test_any_fork_shares_its_past_and_ends_at_a_local_optimum(alignment, random):
    patterns = SitePatterns.of(alignment)
    first = stepwise_on(patterns)
    place = random.randrange(len(first.decisions))
    option = random.randrange(len(first.decisions[place].scores))
    fork = first.fork(place, option)
    assert fork.decisions[:place] == first.decisions[:place]
    assert fork.decisions[place].taken == option
    for earlier, later in zip(fork.decisions, fork.decisions[1:], strict=False):
        assert np.array_equal(earlier.after, later.before)
    for decision in fork.decisions:
        outcomes = map(decision.outcome, range(len(decision.scores)))
        assert [fitch_score(tree, patterns) for tree in outcomes] == decision.scores.tolist()
    for tree in fork.best.topologies:
        scorer = fork.scorer_of(tree)
        assert scorer.score() == fork.best.score == fork.decisions[-1].score
        assert nni_moves(scorer).extra.min() >= 0


def test_a_tie_that_leads_to_a_better_tree_is_recorded():
    searches = (
        stepwise_on(SitePatterns.of(simulated(12, 15, seed, rate=0.4))) for seed in range(40)
    )
    detours = [d for s in searches for d in s.decisions if isinstance(d, Swap) and d.detour]
    gains = [swap.scores[KEEP] - swap.score for swap in detours]
    assert min(gains) == 0 < gains[-1]


@quick(25)
@given(alignments(fewest=4, most=6, most_sites=10), randoms)
def test_branch_and_bound_finds_all_the_best_trees_from_any_bound(alignment, random):
    patterns, scores = SitePatterns.of(alignment), cases.scores_of_all(alignment)
    start = random_topology(len(alignment), random)
    best = branch_and_bound(patterns, BestTrees(scores[splits(start)], (start,), False), 105)
    assert best.score == min(scores.values())
    expected = [sorted(tree) for tree, score in scores.items() if score == best.score]
    assert sorted(sorted(splits(tree)) for tree in best.topologies) == sorted(expected)
    assert not best.capped


def test_stronger_searches_escape_a_local_optimum():
    alignments = [simulated(10, 30, seed, rate=0.6) for seed in range(8)]
    nni, by_spr, by_ratchet, exact = (
        np.array([search(alignment, how).score for alignment in alignments])
        for how in ["nni", "spr", "ratchet", "exact"]
    )
    assert (exact <= by_spr).all() and (by_spr <= nni).all() and (by_spr < nni).any()
    assert by_ratchet.tolist() == exact.tolist()


def test_the_ratchet_repeats_itself():
    patterns = SitePatterns.of(simulated(20, 40, seed=3, rate=0.5))
    start = random_topology(20, random.Random(0))
    first, again = (ratchet(patterns, start, 7, 5, 3) for _ in range(2))
    assert np.array_equal(first.topologies, again.topologies)
    assert as_tree(first.topologies[0], patterns.alignment.labels).labels == cases.numbered(20)


def test_an_exact_search_that_cannot_finish_is_refused():
    with pytest.raises(InputError, match=r'40 taxa would take more than.*10⁵⁵ trees.*"ratchet"'):
        search(simulated(40, 300, seed=1, rate=0.5), "exact")
