from random import Random

import numpy as np
import pytest
import simulated
from fitting.oracles import paths_of
from frames import assert_every_line_is_true
from random_trees import random_newick

import phylostep as ps


def test_rosalinds_sample():
    run = ps.additive_phylogeny(ps.examples.rosalind_ba7abc)
    assert run.tree.to_newick() == "(0:11,1:2,(2:6,3:7):4);"
    assert run.limb_lengths == {"0": 11, "1": 2, "2": 6, "3": 7}
    run.go_to(2)
    assert run.step.explain("d", "0", "1") == "d(0,1) = 13"
    assert run.step.explain("bald", "0", "3") == "bald(0,3) = d(0,3) − limb(3) = 22 − 7 = 15"
    run.step_forward()
    assert list(run.step.matrix) == ["0", "1", "2"]


@pytest.mark.parametrize("lengths", [(1, 2, 3), (0, 0, 1, 2.5)])
@pytest.mark.parametrize("taxa", [3, 4, 6, 9])
def test_any_tree_comes_back_exactly_along_any_ties(taxa, lengths):
    for seed in range(4):
        random = Random(seed)
        given = ps.read_tree(random_newick(random, taxa, lengths)).distances()
        order = random.sample(list(given), taxa)
        first = run = ps.additive_phylogeny(given.loc[order, order])
        for at, step in enumerate(first.steps):
            if step.options:
                run.go_to(at)
                run = run.choose(*random.choice(step.options).choice)
        assert (paths_of(run.tree, given) == given.to_numpy()).all()
        assert run.tree.to_newick() == first.tree.to_newick()
        assert 0 not in run.tree.lengths[taxa:]
        assert min(run.tree.lengths[:-1]) >= 0
        assert_every_line_is_true(run)


@pytest.mark.parametrize(
    "values",
    [
        simulated.additive(80),
        simulated.additive(80).round(9),
        simulated.additive(9).round(9),
        simulated.star(40),
        simulated.caterpillar(60),
    ],
)
def test_floats_and_rounding(values):
    run = ps.additive_phylogeny(values)
    assert run.tree.path_lengths().astype(float) == pytest.approx(values, abs=1e-7)
    assert all(run.steps[at].sentence for at in (1, 2, 3, -3, -2, -1))


def test_distances_that_are_not_additive_are_explained():
    with pytest.raises(ps.InputError) as error:
        ps.additive_phylogeny(ps.examples.harrison_near_additive)
    assert '"A", "B", "C" and "D" show' in str(error.value)
    assert "A–B + C–D is 4, A–C + B–D is 4 and A–D + B–C is 5" in str(error.value)
    assert "Neighbor joining" in str(error.value)
    with pytest.raises(ps.InputError, match=r"way round by a third taxon, but here d\(A,C\) is 9"):
        ps.additive_phylogeny([[0, 1, 9], [1, 0, 1], [9, 1, 0]])


@pytest.mark.parametrize("taxa", [6, 50])
def test_one_changed_distance_never_gives_a_wrong_tree(taxa):
    random = np.random.default_rng(taxa)
    for _ in range(15):
        values = simulated.additive(taxa, 2, lambda random: random.integers(1, 9))
        a, b = random.choice(taxa, 2, replace=False)
        values[a, b] = values[b, a] = values[a, b] + 1
        if ps.check_additive(values):
            assert (ps.additive_phylogeny(values).tree.path_lengths() == values).all()
        else:
            with pytest.raises(ps.InputError, match="No tree fits"):
                ps.additive_phylogeny(values)


def test_only_a_tie_can_be_chosen_and_it_is_saved(tmp_path):
    run = ps.additive_phylogeny(ps.examples.rosalind_ba7abc)
    run.go_to(1)
    run.choose("2", "1").save(tmp_path / "run.json")
    assert "from 1 to 2, 6 along" in ps.load(tmp_path / "run.json").steps[3].sentence
    with pytest.raises(ps.InputError, match="such as 0–2"):
        run.choose("0", "1")
