import math
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from frames import assert_every_line_is_true, shown_lines
from hypothesis import given
from hypothesis import strategies as st
from shared_files import shared_file

import phylostep as ps

APE = Path(__file__).parent / "ape"


@pytest.mark.parametrize(
    ("model", "apes"),
    [
        *[("differences", "N"), ("p", "raw"), ("jc69", "JC69"), ("k2p", "K80")],
        *[("f84", "F84"), ("tn93", "TN93")],
        *[("jc69+g", "JC69_gamma"), ("k2p+g", "K80_gamma"), ("tn93+g", "TN93_gamma")],
    ],
)
def test_distances_equal_apes(model, apes):
    run = ps.distances(APE / "simulated.fasta", model, alpha=0.7 if "+g" in model else None)
    expected = pd.read_csv(APE / f"{apes}.csv", index_col=0)
    assert np.allclose(run.matrix.to_pandas(), expected, rtol=1e-12, atol=0)
    for position in range(1, 37):
        shown = run.steps[position].featured[-1]
        assert shown.value == pytest.approx(run.matrix.values[shown.nodes])
    is_from_rounded = run.alpha or model in ("f84", "tn93")
    assert_every_line_is_true(run, tolerance=1e-4, relative=0.005 if is_from_rounded else 0)


def test_lakshmans_sequences_give_his_matrix():
    found = ps.distances(ps.examples.lakshman_five_sequences).matrix
    assert (10 * found.numbers == ps.examples.lakshman_distances.numbers).all()


@given(
    st.integers(1, 12).flatmap(
        lambda n: st.lists(st.text("ACGTRN-", min_size=n, max_size=n), min_size=2, max_size=4)
    )
)
def test_gaps_and_unknowns_are_left_out_pair_by_pair(tails):
    sequences = {f"s{at}": "ACGT" * 3 + tail for at, tail in enumerate(tails)}
    run = ps.distances(sequences, "differences", read_as="dna")
    for a, first in sequences.items():
        for b, second in sequences.items():
            pairs = [pair for pair in zip(first, second, strict=True) if set(pair) <= set("ACGT")]
            assert run.compared.loc[a, b] == len(pairs)
            assert run.matrix.to_pandas().loc[a, b] == sum(x != y for x, y in pairs)


def test_a_step_lights_the_sites_that_it_counts():
    step = ps.distances({"a": "ACGTACGTAC-", "b": "GCGTACGTAAA"}, "k2p").steps[1]
    lit = {kind.meaning: kind.sites.nonzero()[0].tolist() for kind in step.panels[0].kinds}
    assert lit == {"transversion": [9], "transition": [0, 9], "left out": [10]}
    assert "2 of the 10 sites" in step.sentence
    assert shown_lines(step)[-1] == (
        "d(a,b) = −ln(1 − 2 × P − Q) / 2 − ln(1 − 2 × Q) / 4"
        " = −ln(1 − 2 × 0.1 − 0.1) / 2 − ln(1 − 2 × 0.1) / 4 ≈ 0.2341"
    )


def test_proteins_have_twenty_states():
    proteins = {"a": "MKLVFEHQPW", "b": "MKLIFEHQPY"}
    assert ps.distances(proteins, "poisson").matrix.values[0, 1] == pytest.approx(-math.log(0.8))
    expected = -0.95 * math.log(1 - 0.2 / 0.95)
    assert ps.distances(proteins, "jc69").matrix.values[0, 1] == pytest.approx(expected)
    with pytest.raises(ps.InputError, match='no model "k2p" for protein'):
        ps.distances(proteins, "k2p")


@pytest.mark.parametrize(
    ("second", "model"),
    [("ACGACGTACGTA", "jc69"), ("GTACGTGTACGT", "k2p"), ("CATGCAGTACGT", "k2p")],
)
def test_a_saturated_pair_is_named(second, model):
    with pytest.raises(ps.InputError, match=r'"a" and "c" differ at .* Use the p-distance'):
        ps.distances({"a": "ACGTACGTACGT", "b": "ACGTACGTACGT", "c": second}, model)


def test_a_pair_with_nothing_to_compare_is_named():
    with pytest.raises(ps.InputError, match='"b" and "c" have no site that can be compared'):
        ps.neighbor_joining({"a": "ACGT", "b": "AC--", "c": "--GT"})


def test_the_matrix_fills_pair_by_pair():
    run = ps.distances(ps.examples.lakshman_five_sequences)
    assert len(run.steps) == 12
    assert [int(np.triu(step.matrix.notna(), 1).sum()) for step in run.steps] == [*range(11), 10]
    run.model = "differences"
    assert run.matrix.values[0, 1] == 1


def test_alignments_and_runs_feed_the_tree_methods():
    path = shared_file("alignments/primates12_interleaved.nex")
    run = ps.neighbor_joining(path)
    assert "p-distance" in run.matrix.notes[-1]
    assert run.tree.to_newick() == ps.neighbor_joining(ps.distances(path)).tree.to_newick()
    assert ps.upgma(ps.distances(path, "k2p")).matrix.values.max() > run.matrix.values.max()


@pytest.mark.parametrize(("kappa", "model"), [(1, "jc69"), (6, "k2p")])
def test_simulated_sequences_have_the_trees_distances(kappa, model):
    tree = ps.read_tree(ps.examples.tree_without_a_clock)
    sequences = ps.simulate(tree, 200_000, seed=2, kappa=kappa)
    assert np.allclose(ps.distances(sequences, model).matrix.values, tree.distances(), rtol=0.02)
    assert "Simulated" in sequences.notes[0]


def test_simulation_is_seeded_and_checks_its_input():
    first, again, other = (ps.simulate("(a:0.1,b:0.1);", 50, seed=s).codes for s in (1, 1, 2))
    assert (first == again).all()
    assert (first != other).any()
    with pytest.raises(ps.InputError, match='branch to "b" has no length'):
        ps.simulate("(a:0.1,b);")
    with pytest.raises(ps.InputError, match="sites must be a whole number"):
        ps.simulate("(a:0.1,b:0.1);", 10**12)


def test_without_a_clock_upgma_fails_where_neighbor_joining_succeeds():
    truth, data = ps.examples.tree_without_a_clock, ps.examples.simulated_without_a_clock
    distances = ps.distances(data, "jc69")
    assert ps.compare(ps.neighbor_joining(distances), truth).robinson_foulds == 0
    assert ps.compare(ps.upgma(distances), truth).robinson_foulds > 0
