"""The parsimony bootstrap's short cut through equally good trees."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
import simulated

import phylostep as ps
from phylostep.methods.bootstrap.analysis import Analysis, groups_found
from phylostep.methods.bootstrap.resampling import Resampler
from phylostep.methods.parsimony import resamples
from phylostep.methods.parsimony.ties import TiedTrees
from phylostep.trees.topology import (
    branches,
    first_tree,
    inner_branches,
    splits,
    swapped,
    with_taxon,
)

FEW_SITES = ps.simulate(ps.upgma(simulated.tree_like(12) / 2), 60)


def random_tree(taxa, seed):
    random, tree = np.random.default_rng(seed), first_tree(taxa)
    for taxon in range(3, taxa):
        tree = with_taxon(tree, taxon, random.choice(branches(tree)))
    return tree


@pytest.mark.parametrize("most", [1, 5, 100])
def test_meeting_swaps_is_meeting_their_trees(most):
    start = random_tree(12, most)
    quick, plain = TiedTrees(start, most), TiedTrees(start, most)
    chosen = inner_branches(start).tolist()[::2]
    for tree in start, swapped(start, chosen[0], 0):
        swaps = [(end, way) for end in inner_branches(tree).tolist()[::2] for way in (0, 1)]
        quick.meet_swaps(tree, swaps)
        for swap in swaps:
            plain.meet(swapped(tree, *swap))
    assert quick.shared == plain.shared < splits(start)
    assert list(map(splits, quick.waiting)) == list(map(splits, plain.waiting))
    assert min(most - 1, 2 * len(chosen)) <= len(quick.waiting) < most


def test_a_tree_that_only_mixes_known_groups_is_passed_over():
    start = random_tree(12, 0)
    ends = inner_branches(start).tolist()
    one = ends[0]
    nodes = {one // 4, start[one] // 4}
    other = next(end for end in ends if not nodes & {end // 4, start[end] // 4})
    ties = TiedTrees(start, 100)
    ties.meet(swapped(start, one, 0))
    ties.meet(swapped(start, other, 0))
    ties.meet(swapped(swapped(start, one, 0), other, 0))
    assert len(ties.waiting) == 2
    assert len(splits(start) - ties.shared) == 2


@pytest.mark.parametrize(("search", "is_large"), [("nni", False), ("spr", False), ("spr", True)])
def test_supports_are_close_to_those_of_whole_searches(search, is_large, monkeypatch):
    if is_large:
        monkeypatch.setattr(resamples, "MOST_TAXA_FOR_FAR_TIES", 0)
    analysis = Analysis.of(ps.parsimony(FEW_SITES, search).steps)
    whole = replace(analysis, method=replace(analysis.method, resampled_trees=None))
    quick, slow = (
        list(map(groups_found, Resampler(each, 4, 0).trees(20))) for each in (analysis, whole)
    )
    assert sum(one == other for one, other in zip(quick, slow, strict=True)) >= 17
    votes = Counter(group for groups in quick for group in groups)
    votes.subtract(group for groups in slow for group in groups)
    assert max(map(abs, votes.values())) <= 1


@pytest.mark.parametrize(("search", "is_said"), [("nni", True), ("spr", True), ("exact", False)])
def test_a_note_tells_of_the_short_cut(search, is_said):
    support = ps.bootstrap(ps.parsimony(ps.examples.mitochondrial_dna, search), 2)
    assert any("no new group" in note for note in support.steps.notes) == is_said
