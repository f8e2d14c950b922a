import pytest
from students import answer_rightly

import phylostep as ps
from phylostep.cli import main
from phylostep.trees.topology import branches, first_tree, splits, with_taxon


@pytest.mark.parametrize(
    ("taxa", "rooted"), [(3, 3), (4, 15), (10, 34_459_425), (20, 8_200_794_532_637_891_559_375)]
)
def test_the_numbers_of_felsenstein_1978(taxa, rooted):
    assert ps.count_trees(taxa).rooted == ps.count_trees(taxa + 1).unrooted == rooted


def test_every_choice_of_places_gives_another_tree():
    trees = [first_tree(7)]
    for taxon in range(3, 7):
        trees = [with_taxon(tree, taxon, end) for tree in trees for end in branches(tree)]
    assert len(set(map(splits, trees))) == ps.count_trees(7).unrooted


def test_the_working():
    steps = ps.count_trees(["ant", "bee", "cat", "dog", "eel"]).steps
    assert repr(steps[3]).endswith("places(5) = 2 × taxa so far − 3 = 2 × 4 − 3 = 5")
    tree = steps[3].panels[1]
    assert sorted(tree.branch(node).value for node in range(tree.tree.root)) == [1, 2, 3, 4, 5]
    assert repr(steps[4]).endswith("trees(5) = trees(4) × places(5) = 3 × 5 = 15")


def test_the_most_taxa(tmp_path):
    run = ps.count_trees(1000)
    assert "1.9 × 10²⁸⁶⁰" in run.steps[-1].sentence
    run.save(tmp_path / "run.html")
    for taxa in (2, 1001, 4.5, "(a,b);"):
        with pytest.raises(ps.InputError, match="3 to 1,000"):
            ps.count_trees(taxa)


def test_the_command_takes_a_number(capsys):
    assert main(["count-trees", "6"]) == 0
    assert "105 without a root, and 945 with one" in capsys.readouterr().out


def test_mistakes_are_named():
    practice = ps.practice("count_trees", 5)
    answer_rightly(practice, 2)
    assert "only the branches that end in a tip" in practice.answer("4").message
    assert practice.answer("5").correct
    assert "added the places" in practice.answer("8").message


def test_a_run_stands_for_its_taxa():
    aligned = ps.align(ps.examples.short_unaligned)
    runs = aligned, ps.distances(aligned), ps.parsimony(aligned)
    assert [ps.count_trees(run).unrooted for run in runs] == [15, 15, 15]
