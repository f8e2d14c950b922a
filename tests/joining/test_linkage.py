from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
import simulated
from frames import assert_every_line_is_true
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.spatial.distance import squareform
from strategies import tie_heavy_matrices

import phylostep as ps

SCIPY_NAMES = {
    ps.upgma: "average",
    ps.wpgma: "weighted",
    ps.single_linkage: "single",
    ps.complete_linkage: "complete",
}


def merge_distances(run):
    return [step.featured[0].value for step in run.steps if step.title == "Pick the pair"]


def first_new_row(run):
    return run.steps[3].matrix.iloc[0, 1:].tolist()


def test_wikipedias_5s_rrna():
    matrix = ps.examples.wikipedia_5s_rrna
    run = ps.upgma(matrix)
    assert merge_distances(run) == [17, 22, 28, 33]
    assert [step.featured[0].value for step in run.steps[2:-1:3]] == [8.5, 11, 14, 16.5]
    assert run.tree.to_newick() == "(((a:8.5,b:8.5):2.5,e:11):5.5,(c:14,d:14):2.5);"
    assert merge_distances(ps.wpgma(matrix)) == [17, 22, 28, 35]
    single, complete = ps.single_linkage(matrix), ps.complete_linkage(matrix)
    assert (first_new_row(single), merge_distances(single)) == ([21, 31, 21], [17, 21, 21, 28])
    assert "Z–c and Z–e tie" in single.steps[4].sentence
    assert (first_new_row(complete), merge_distances(complete)) == ([30, 34, 23], [17, 23, 28, 43])
    assert complete.joins.loc[1, ["left", "right"]].tolist() == ["Z", "e"]


def test_carr_where_upgma_and_wpgma_differ():
    matrix = ps.examples.carr_upgma_vs_wpgma
    assert merge_distances(ps.wpgma(matrix)) == [20, 30, 45, 72.5]
    run = ps.upgma(matrix)
    assert first_new_row(run) == [55, 95, 85]
    assert merge_distances(run)[-1] == Fraction(235, 3)
    assert run.steps[9].explain("d", "Z", "X") == (
        "d(Z,X) = [n(C) × d(Z,C) + n(Y) × d(Z,Y)] / [n(C) + n(Y)]"
        " = (1 × 55 + 2 × 90) / (1 + 2) = 235/3"
    )


def test_freiburg():
    run = ps.wpgma(ps.examples.freiburg_wpgma)
    assert first_new_row(run) == [12.5, 12.5, 9.5]
    assert run.tree.to_newick() == "((a:1.5,b:1.5):4,((c:3,d:3):0.5,e:3.5):2);"
    assert merge_distances(ps.upgma(ps.examples.freiburg_wpgma)) == [3, 6, 7, 11.5]


def test_carnivores_and_lakshman():
    assert merge_distances(ps.upgma(ps.examples.carnivores)) == pytest.approx(
        [24, 26, 37.5, 39.5, 45.8, 89.833333, 144.285714]
    )
    for method in (ps.upgma, ps.wpgma):
        assert merge_distances(method(ps.examples.lakshman_distances)) == [2, 2, 6, 7]


@pytest.mark.parametrize("method", SCIPY_NAMES)
@pytest.mark.parametrize(("kind", "taxa"), [(simulated.uniform, 12), (simulated.tree_like, 400)])
def test_linkages_equal_scipys(method, kind, taxa):
    values = kind(taxa, seed=5)
    expected = squareform(cophenet(linkage(squareform(values), SCIPY_NAMES[method])))
    assert np.allclose(method(values).tree.distances(), expected, rtol=1e-12, atol=0)


@given(
    tie_heavy_matrices(fewest=2),
    st.sampled_from([(ps.upgma, np.mean), (ps.single_linkage, min), (ps.complete_linkage, max)]),
)
def test_ties_follow_the_definition_over_leaves(values, pairing):
    method, combine = pairing
    run = method(values)
    clusters = {label: [tip] for tip, label in enumerate(run.matrix.labels)}
    for left, right, node, *_ in run.joins.values.tolist():
        between = {
            (a, b): combine([Fraction(str(values[i, j])) for i in clusters[a] for j in clusters[b]])
            for a, b in combinations(sorted(clusters, key=lambda name: min(clusters[name])), 2)
        }
        assert (left, right) == min(between, key=between.get)
        clusters[node] = clusters.pop(left) + clusters.pop(right)
    tree = run.tree
    depths = {sum(tree.lengths[n] for n in tree.path(tip, tree.root)) for tip in range(len(values))}
    assert len(depths) == 1


@settings(max_examples=20)
@given(tie_heavy_matrices(fewest=1, most=6), st.sampled_from(list(SCIPY_NAMES)))
def test_every_worked_line_is_true_arithmetic(values, method):
    run = method(values)
    assert sorted(ps.read_tree(run.tree.to_newick()).labels) == list(run.matrix.labels)
    assert_every_line_is_true(run)


def test_a_pair_joined_out_of_turn_is_explained():
    run = ps.upgma(ps.examples.wikipedia_5s_rrna).choose("d", "e")
    assert "You chose d–e" in run.steps[1].sentence
    assert any("out of turn" in step.sentence for step in run.steps)


def test_residuals_are_paths_minus_input():
    run = ps.upgma(ps.examples.wikipedia_5s_rrna)
    assert run.residuals.loc["a"].tolist() == [0, 0, 12, 2, -1]
