import numpy as np
import pytest
import simulated
from fitting.oracles import FROM_R, K80, every_tree, length, lstsq, named, paths_of
from frames import assert_every_line_is_true

import phylostep as ps
from phylostep.calculation.expression import evaluated
from phylostep.trees.topology import as_tree

CRITERIA = pytest.mark.parametrize("criterion", ["OLS", "balanced"])


@CRITERIA
def test_agrees_with_fastme(criterion):
    tree, total, _ = FROM_R.loc[criterion.lower()]
    for start in ("poor", "NJ"):
        run = ps.minimum_evolution(K80, criterion=criterion, start=start)
        assert run.length == pytest.approx(total)
        theirs = paths_of(ps.read_tree(tree), K80.labels)
        assert paths_of(run.tree, K80.labels) == pytest.approx(theirs, abs=1e-5)


@CRITERIA
@pytest.mark.parametrize("taxa", [3, 4, 5, 6])
def test_finds_the_shortest_of_all_trees_on_tree_like_data(taxa, criterion):
    for seed in range(4):
        matrix = named(simulated.tree_like(taxa, seed))
        shortest = min(length(tree, matrix, criterion) for tree in every_tree(matrix.labels))
        assert ps.minimum_evolution(matrix, criterion=criterion).length == pytest.approx(shortest)


@CRITERIA
def test_every_option_and_branch_is_measured_truly(criterion):
    matrix = named(simulated.whole_numbers(8, 3))
    walk = ps.minimum_evolution(matrix, criterion=criterion, start="poor").steps
    assert any(walk.pairings(at).weights(1) for at in range(5)) == (criterion == "OLS")
    for index, swap in enumerate(walk.tries):
        trees = (as_tree(swap.outcome(option), matrix.labels) for option in range(3))
        naive = [length(tree, matrix, criterion) for tree in trees]
        assert swap.scores == pytest.approx(naive)
        changes = [walk.pairings(index).change(option).value for option in (1, 2)]
        assert changes == pytest.approx([naive[1] - naive[0], naive[2] - naive[0]])
    for branch in map(walk.last.branch, range(walk.tree.root)):
        assert evaluated(branch.derive(), lambda operand: operand.value) == branch.value
    if criterion == "OLS":
        assert walk.tree.lengths[:-1] == pytest.approx(lstsq(walk.tree, matrix)[0])


@CRITERIA
def test_every_line_is_exact(criterion):
    assert_every_line_is_true(ps.minimum_evolution(ps.examples.wikipedia_nj, criterion=criterion))


def test_a_swap_is_named_for_what_it_does():
    run = ps.minimum_evolution(ps.examples.harrison_additive)
    assert ps.compare(run.steps.before(0).tree, "((A,D),B,C);").robinson_foulds == 0
    assert [step.title for step in run.steps][2:4] == ["Try both swaps", "Swap A with C"]


def test_a_poor_start_leaves_a_swap_to_see_but_never_costs_length():
    starts = set()
    for seed in range(12):
        values = simulated.whole_numbers(7, seed)
        run = ps.minimum_evolution(values)
        assert run.length <= ps.minimum_evolution(values, start="NJ").length
        starts.add(run.steps.begun)
        if run.steps.begun == "NJ":
            assert "stuck" in ps.minimum_evolution(values, start="poor").steps[-2].sentence
        else:
            assert any(swap.taken for swap in run.steps.tries)
    assert starts == {"poor", "NJ"}


def test_a_tie_can_be_taken_and_is_saved(tmp_path):
    run = ps.minimum_evolution(ps.examples.harrison_near_additive)
    run.go_to(2)
    assert "Both shorten the tree alike" in run.step.sentence
    other = run.choose(2)
    assert (other.length, ps.compare(run, other).robinson_foulds) == (run.length, 2)
    other.save(tmp_path / "run.json")
    assert ps.load(tmp_path / "run.json").tree.to_newick() == other.tree.to_newick()
    with pytest.raises(ps.InputError, match="no option 3"):
        run.choose(3)
    run.go_to(0)
    with pytest.raises(ps.InputError, match="nothing to choose"):
        run.choose(1)


@CRITERIA
@pytest.mark.parametrize("kind", simulated.KINDS)
def test_awkward_data_end_no_longer_than_neighbor_joining(kind, criterion):
    matrix = named(kind(35))
    run = ps.minimum_evolution(matrix, criterion=criterion)
    assert run.length == pytest.approx(length(run.tree, matrix, criterion))
    assert run.length <= length(ps.neighbor_joining(matrix).tree, matrix, criterion) + 1e-9
    assert all(run.steps[at].sentence for at in (0, 1, 2, -2, -1))


def test_its_tree_is_rooted_compared_and_fitted():
    run = ps.minimum_evolution(ps.examples.mitochondrial_dna, model="jc69")
    assert ps.root(run, "Mouse").tree.rooted
    assert ps.compare(run, ps.neighbor_joining(run)).robinson_foulds == 0
    assert sum(ps.least_squares(run, run).tree.lengths[:-1]) == pytest.approx(run.length)


def test_it_is_bootstrapped_with_its_model():
    run = ps.minimum_evolution(ps.examples.mitochondrial_dna, model="k2p", alpha=2, start="NJ")
    supported = ps.bootstrap(run, 10, seed=1).tree
    assert ps.compare(run, supported).robinson_foulds == 0
    assert [int(label) > 50 for label in supported.inner_labels[:-1]] == [True] * 4


def test_sizes_that_are_refused():
    with pytest.raises(ps.InputError, match="up to 1,000 taxa"):
        ps.minimum_evolution(1 - np.eye(1001))
    with pytest.raises(ps.InputError, match="A poor start takes up to 30"):
        ps.minimum_evolution(1 - np.eye(31), start="poor")
