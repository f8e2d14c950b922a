"""A run that builds a tree ends on that tree alone."""

import pytest

import phylostep as ps

CARNIVORES = ps.examples.carnivores


@pytest.mark.parametrize(
    ("start", "before"),
    [
        (lambda: ps.neighbor_joining(CARNIVORES), "Check the tree"),
        (lambda: ps.bionj(CARNIVORES), "Check the tree"),
        (lambda: ps.upgma(CARNIVORES), "Check the tree"),
        (lambda: ps.root(ps.neighbor_joining(CARNIVORES), "monkey"), "The rooted tree"),
        (lambda: ps.parsimony(ps.examples.local_optimum, "spr"), "The tree found"),
    ],
)
def test_the_last_step_is_the_tree_with_nothing_of_the_working(start, before):
    run = start()
    last = run.steps[-1]
    assert (run.steps[-2].title, last.title) == (before, "The finished tree")
    (panel,) = last.panels
    assert (panel.tree.parents, panel.tree.lengths) == (run.tree.parents, run.tree.lengths)
    assert [name for name in panel.names if name] == list(run.tree.labels)
    assert not (panel.loose or panel.fresh or panel.notes or last.marks or last.node_marks)
