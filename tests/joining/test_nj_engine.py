import naive
import numpy as np
import pytest
import simulated
from hypothesis import given
from hypothesis import strategies as st
from shared_files import shared_file
from strategies import tie_heavy_matrices

import phylostep as ps
from phylostep.methods.joining.search import ClosestPairSearch, PairSearch


def rounds_of(run):
    history, lengths = run.steps.history, run.tree.lengths
    return [
        (join.left, join.right, lengths[join.left], lengths[join.right], history.ties(round_)[0])
        for round_, join in enumerate(history.joins)
    ]


@given(tie_heavy_matrices())
def test_exact_runs_equal_the_naive_method_join_by_join(values):
    run = ps.neighbor_joining(values)
    rounds, last_edge = naive.neighbor_joining(values)
    assert run.matrix.is_exact
    assert rounds_of(run) == rounds
    assert run.steps[-3].featured[0].value == last_edge


@given(tie_heavy_matrices(fewest=4), st.data())
def test_any_choices_equal_the_naive_method(values, data):
    run, picks = ps.neighbor_joining(values), {}
    for round_ in sorted(data.draw(st.sets(st.integers(0, len(values) - 3), max_size=3))):
        run.go_to(5 * round_ + 3)
        active = run.steps.history.active(round_).tolist()
        pair = data.draw(st.permutations(active))[:2]
        picks[round_] = tuple(sorted(pair, key=active.index))
        run = run.choose(*(run.steps.names[node] for node in pair))
    assert rounds_of(run) == naive.neighbor_joining(values, picks)[0]


@pytest.mark.parametrize("scale", [1, 1e-9, np.pi * 1e7])
@pytest.mark.parametrize(
    "kind",
    [simulated.small_integers, simulated.haplotypes, simulated.all_equal, simulated.caterpillar],
)
def test_floats_break_ties_as_fractions_do(kind, scale):
    values = kind(34, seed=3)
    run = ps.neighbor_joining(values * scale)
    assert not run.matrix.is_exact
    for found, expected in zip(rounds_of(run), naive.neighbor_joining(values)[0], strict=True):
        assert found[:2] == expected[:2]
        assert np.array(found[2:4]) / scale == pytest.approx(expected[2:4], abs=1e-9)
        assert found[4] == expected[4]


def scikit_bio_paths(matrix):
    from skbio import DistanceMatrix
    from skbio.tree import nj

    tree = nj(DistanceMatrix(matrix.values.copy(), matrix.labels), neg_as_zero=False)
    return tree.cophenet(list(matrix.labels)).data


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize(("kind", "taxa"), [(simulated.tree_like, 600), (simulated.uniform, 350)])
def test_large_trees_equal_scikit_bios(kind, taxa, seed):
    run = ps.neighbor_joining(kind(taxa, seed))
    assert np.allclose(run.tree.distances(), scikit_bio_paths(run.matrix), rtol=0, atol=1e-9)


def test_real_distances_give_scikit_bios_tree():
    run = ps.neighbor_joining(shared_file("matrices/laurasiatherian47.csv"))
    assert np.allclose(run.tree.distances(), scikit_bio_paths(run.matrix), rtol=0, atol=1e-12)


@pytest.mark.parametrize("taxa", [4, 9, 200])
def test_an_additive_matrix_is_recovered(taxa):
    values = simulated.additive(taxa, seed=taxa)
    run = ps.neighbor_joining(values)
    assert np.allclose(run.tree.distances(), values, rtol=0, atol=1e-12)
    assert "additive" in run.steps[-2].sentence


def test_the_order_of_the_input_matters_only_to_ties():
    frame = ps.read_matrix(simulated.uniform(40)).to_pandas()
    shuffled = frame.sample(frac=1, random_state=1)
    paths = ps.neighbor_joining(shuffled[shuffled.index]).tree.distances()
    assert np.allclose(
        paths.loc[frame.index, frame.index], ps.neighbor_joining(frame).tree.distances()
    )


def test_a_fork_of_a_large_run_shares_its_earlier_rounds():
    values = simulated.uniform(120)
    run = ps.neighbor_joining(values)
    run.go_to(5 * 70 + 3)
    left, right = run.joins.loc[70, ["left", "right"]]
    fork = run.choose(left, right)
    assert fork.steps.history.joins[69] is run.steps.history.joins[69]
    assert np.allclose(fork.tree.distances(), run.tree.distances())


@pytest.mark.parametrize("kind", simulated.KINDS)
@pytest.mark.parametrize("method", [ps.neighbor_joining, ps.upgma, ps.complete_linkage])
def test_the_search_skips_most_rows_even_among_ties(kind, method, monkeypatch):
    search = PairSearch if method is ps.neighbor_joining else ClosestPairSearch
    scanned, scan = [], search._scan
    monkeypatch.setattr(
        search, "_scan", lambda self, row, r: scanned.append(row) or scan(self, row, r)
    )
    method(kind(800))
    assert 700 < len(scanned) < 800 * 12


@pytest.mark.parametrize("kind", simulated.KINDS)
@pytest.mark.parametrize("method", [ps.neighbor_joining, ps.bionj, ps.upgma, ps.single_linkage])
def test_every_round_joins_the_first_lowest_pair_of_the_whole_matrix(kind, method):
    history = method(kind(150, seed=5)).steps.history
    for round_, join in enumerate(history.joins):
        nodes = history.active(round_)
        table = history.block(nodes, nodes)
        r = table.sum(axis=1) / (len(nodes) - 2) if history.rule.has_divergences else 0 * nodes
        adjusted = np.where(np.eye(len(nodes)), np.inf, table - r - r[:, None])
        first = np.argwhere(adjusted <= adjusted.min() + history.style.noise)[0]
        assert [join.left, join.right] == nodes[first].tolist()


def test_noisy_floats_snap_to_the_fractions_meant():
    run = ps.neighbor_joining([[0, 0.1 + 0.2, 1 / 3], [0.3, 0, 0.5], [1 / 3, 0.5, 0]])
    assert str(run.tree.lengths[0]) == "1/15"
    assert not ps.read_matrix([[0, 2**0.5], [2**0.5, 0]]).is_exact
