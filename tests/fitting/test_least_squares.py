from fractions import Fraction
from random import Random

import numpy as np
import pytest
import simulated
from fitting.oracles import FROM_R, K80, lstsq, named, paths_of
from frames import assert_every_line_is_true, shown_lines
from random_trees import caterpillar, random_newick

import phylostep as ps
from phylostep.calculation.expression import evaluated
from phylostep.cli import main

FOUR = [[0, 3, 8, 7], [3, 0, 7, 10], [8, 7, 0, 5], [7, 10, 5, 0]]
POWERS = {"ordinary": 0, "Fitch-Margoliash": 2}


def step_named(run, name):
    return run.steps[run.steps.positions[name]]


@pytest.mark.parametrize("weights", POWERS)
@pytest.mark.parametrize("taxa", [3, 4, 5, 6, 7, 11, 16])
def test_any_tree_is_fitted_as_by_lstsq_and_each_line_gives_its_length(taxa, weights):
    for seed in range(3):
        tree = ps.read_tree(random_newick(Random(seed), taxa))
        matrix = named(simulated.whole_numbers(taxa, seed))
        run = ps.least_squares(tree, matrix, weights=weights)
        _, paths, total = lstsq(tree, matrix, POWERS[weights])
        assert paths_of(run.tree, matrix.labels)[np.triu_indices(taxa, 1)] == pytest.approx(paths)
        assert run.sum_of_squares == pytest.approx(total)
        for branch in map(run.steps.fit.branch, range(run.tree.root)):
            worked = evaluated(branch.derive(), lambda operand: operand.value)
            assert worked == (branch.value if taxa <= 7 else pytest.approx(branch.value))


@pytest.mark.parametrize("weights", ["ordinary", "fitch_margoliash"])
def test_agrees_with_phangorns_design_matrix(weights):
    tree, total, squares = FROM_R.loc[weights]
    run = ps.least_squares(tree, K80, weights=weights)
    assert (sum(run.tree.lengths[:-1]), run.sum_of_squares) == pytest.approx((total, squares))


def test_agrees_with_nnls_where_no_length_is_negative():
    theirs = ps.read_tree(FROM_R.tree["nnls"])
    run = ps.least_squares(theirs, K80)
    assert paths_of(run.tree, K80.labels) == pytest.approx(paths_of(theirs, K80.labels))


def test_very_unequal_weights_lose_no_accuracy():
    values = simulated.additive(30, 1, lambda random: 10 ** random.uniform(-5.5, -1))
    run = ps.least_squares(ps.neighbor_joining(values), values, weights="Fitch-Margoliash")
    assert run.tree.path_lengths() == pytest.approx(values, rel=1e-9, abs=0)
    assert run.sum_of_squares == 0


def test_the_lesson_at_hand_size():
    run = ps.least_squares("((A:1,B:1):1,C:1,D:1);", FOUR)
    assert "A–C is b1 + b5 + b3, and should come to 8" in step_named(run, "sums").sentence
    assert shown_lines(step_named(run, 0)) == [
        "b1 = [d(A,B) + mean(A,{C,D}) − mean(B,{C,D})] / 2 = (3 + 7.5 − 8.5) / 2 = 1"
    ]
    assert step_named(run, "residuals").number("residual", "A", "C").value == -1
    assert "add up to 4," in step_named(run, "squares").sentence
    assert "came with give 116" in step_named(run, "squares").sentence
    assert run.residuals.loc["D", "A"] == 1


@pytest.mark.parametrize("tree", ["((a,b),e,(c,d));", "((a,d),b,c,e);", "(a,b,c,d,e);"])
def test_every_line_is_exact(tree):
    assert_every_line_is_true(ps.least_squares(tree, ps.examples.wikipedia_5s_rrna))


def test_a_changed_length_raises_the_sum_and_is_saved(tmp_path):
    walk = ps.least_squares("((A,B),C,D);", FOUR).steps
    at = walk.positions["change"]
    for change in walk.controls[1].options:
        tried = walk.with_setting("branch", "b5").with_setting("change", change)
        assert tried[at].featured[0].value == 4 + 4 * Fraction(change) ** 2
        assert tried.tree is walk.tree
    type(ps.least_squares("(A,B,C,D);", FOUR))(tried, at).save(tmp_path / "run.json")
    assert ps.load(tmp_path / "run.json").step.sentence == tried[at].sentence
    with pytest.raises(ps.InputError, match="b1 to b5"):
        walk.with_setting("branch", "b6")


def test_a_negative_length_is_kept_marked_and_explained():
    run = ps.least_squares("((A,C),B,D);", ps.examples.harrison_additive)
    assert run.tree.lengths[4] == -1
    for step in (step_named(run, 4), run.steps[-1]):
        assert "negative" in step.sentence
        assert step.marks == {"b:4": "notable"}


@pytest.mark.parametrize("tree", ["((A,B)95,(C,D));", "(A,(B,(C,D)95));", "((((A),B)95,C,D));"])
def test_a_root_and_needless_nodes_go_and_supports_stay(tree):
    run = ps.least_squares(tree, FOUR)
    assert (run.sum_of_squares, run.tree.rooted, run.tree.root) == (4, False, 5)
    assert "95" in run.tree.to_newick()
    assert any("root" in note for note in run.steps.notes)


def test_names_are_matched_and_what_is_left_out_is_told():
    matrix = ps.examples.carnivores
    run = ps.least_squares("((Seal,'sea lion'),DOG,bear);", matrix)
    assert run.tree.labels == ("dog", "bear", "seal", "sea_lion")
    assert "not fitted: raccoon, weasel, cat and monkey." in run.steps.notes[-1]
    with pytest.raises(ps.InputError, match='no taxon "wolf"'):
        ps.least_squares("(wolf,dog,bear);", matrix)


def test_a_distance_of_0_has_no_fitch_margoliash_weight():
    values = [[0, 0, 4], [0, 0, 4], [4, 4, 0]]
    with pytest.raises(ps.InputError, match=r'"A" and "B" are 0 apart.*ordinary weights'):
        ps.least_squares("(A,B,C);", values, weights="Fitch-Margoliash")
    run = ps.least_squares("(A,B,C);", values)
    assert (run.tree.lengths[:3], run.steps.switches) == ((0, 0, 4), ())


def test_sizes_that_are_refused():
    with pytest.raises(ps.InputError, match="at least three taxa"):
        ps.least_squares("(A,B);", FOUR)
    with pytest.raises(ps.InputError, match="up to 2,000 taxa"):
        ps.least_squares(caterpillar([f"t{tip}" for tip in range(2001)]), FOUR)


def test_a_model_is_for_an_alignment(tmp_path, capsys):
    dna = ps.examples.mitochondrial_dna
    tree = ps.neighbor_joining(dna).tree
    run = ps.least_squares(tree, dna, model="k2p")
    assert run.sum_of_squares == ps.least_squares(tree, ps.distances(dna, "k2p")).sum_of_squares
    tree.save(tmp_path / "tree.nwk")
    (tmp_path / "dna.fa").write_text("".join(f">{n}\n{s}\n" for n, s in dna.sequences.items()))
    files = [str(tmp_path / name) for name in ("tree.nwk", "dna.fa")]
    assert main(["least-squares", *files, "--model", "k2p"]) == 0
    assert f"{run.sum_of_squares:.6g}" in capsys.readouterr().err
    with pytest.raises(ps.InputError, match="not sequences"):
        ps.least_squares("(A,B,C,D);", FOUR, model="k2p")
