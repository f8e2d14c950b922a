"""Comparing and rooting in linear time and memory, held to the quadratic way."""

import random
import tracemalloc

import numpy as np
import pytest
from random_trees import caterpillar, random_newick

import phylostep as ps
from phylostep.methods.compare import lesson as comparison
from phylostep.trees.rerooting import longest_path
from phylostep.trees.splits import inner_splits, smaller_side
from phylostep.views.frames import encode_frames


@pytest.mark.parametrize("seed", range(40))
def test_the_splits_that_differ_are_those_of_bit_sets_and_in_their_order(seed):
    chance = random.Random(seed)
    tips = chance.randint(2, 9)
    run = ps.compare(random_newick(chance, tips), random_newick(chance, tips))
    first, second = run.steps.pair
    ours, theirs = (set(inner_splits(tree).values()) for tree in (first, second))
    for found, only in ((run.only_in_first, ours - theirs), (run.only_in_second, theirs - ours)):
        sides = [smaller_side(split, first) for split in sorted(only)]
        assert found == [{first.labels[tip] for tip in side} for side in sides]
    for panel in run.step.panels:
        splits = inner_splits(panel.tree)
        assert panel.fresh == [node for node in splits if splits[node] in ours ^ theirs]


@pytest.mark.parametrize("seed", range(20))
def test_the_longest_path_with_ties_and_negative_branches(seed):
    tree = ps.read_tree(random_newick(random.Random(seed), 12, lengths=(-2, 0, 1, 1)))
    assert longest_path(tree) == tree.highest_pair(lambda _a, _b, lengths: lengths, -np.inf)


def test_an_outgroups_branch_may_come_in_many_pieces():
    run = ps.root("(((a:1):2):3,((b:1,c:1):4):10);", "a")
    assert run.tree.distances().loc["a", "b"] == 21
    assert run.tree.to_newick() == "(((a:1):2):7,((b:1,c:1):4):6);"


@pytest.mark.parametrize(
    "question",
    [
        lambda tree, other: ps.compare(tree, other),
        lambda tree, _: ps.root(tree),
        lambda tree, _: ps.root(tree, "t0"),
    ],
    ids=["compare", "midpoint", "outgroup"],
)
def test_memory_for_caterpillars_is_linear(question):
    def peak(tips):
        names = [f"t{tip}" for tip in range(tips)]
        trees = (
            ps.read_tree(caterpillar(names)),
            ps.read_tree(caterpillar(names[::2] + names[1::2])),
        )
        tracemalloc.start()
        try:
            run = question(*trees)
            assert run.steps[len(run.steps) // 2].sentence
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(8000) < 9.5 * peak(1000)


def test_too_many_names_to_list_can_still_be_stepped_through(monkeypatch):
    monkeypatch.setattr(comparison, "MOST_NAMES_LISTED", 100)
    names = [f"t{tip}" for tip in range(50)]
    run = ps.compare(caterpillar(names), caterpillar(names[::2] + names[1::2]))
    with pytest.raises(ps.InputError, match="Step through"):
        _ = run.only_in_first
    assert len(encode_frames(run.steps, [0, 1, len(run.steps) - 1])["frames"]) == 3
