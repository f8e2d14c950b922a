from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import simulated
from frames import assert_every_line_is_true
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import tie_heavy_matrices

import phylostep as ps

APE = Path(__file__).parents[1] / "ape"


def test_bionj_equals_apes():
    run = ps.bionj(APE / "K80.csv")
    expected = pd.read_csv(APE / "bionj_paths.csv", index_col=0)
    # With four nodes left two pairs tie, and which of them ape takes is down to its rounding.
    run.go_to(max(at for at, step in enumerate(run.steps) if "four nodes" in step.sentence))
    runs = [run, run.choose(*run.step.options[0].choice)]
    misses = [(each.tree.distances() - expected).abs().max(axis=None) for each in runs]
    assert min(misses) < 1e-6
    assert (ps.neighbor_joining(run).tree.distances() - expected).abs().max(axis=None) > 1e-3


@pytest.mark.parametrize("taxa", [4, 7, 25, 150])
def test_an_additive_matrix_is_recovered(taxa):
    values = simulated.additive(taxa, lengths=lambda random: random.integers(1, 9))
    assert np.allclose(ps.bionj(values).tree.distances(), values, rtol=0, atol=1e-9)


@settings(max_examples=30)
@given(tie_heavy_matrices(fewest=1, most=8), st.booleans())
def test_the_lines_shown_are_what_the_engine_computed(values, clamp):
    walk = ps.bionj(values, clamp_negative=clamp).steps
    history = walk.history
    for round_ in range(history.rounds):
        new = history.taxa + round_
        assert 0 <= walk.weight(round_).value <= 1
        for other in set(history.active(round_ + 1).tolist()) - {new}:
            for shown in (walk.distance(new, other), walk.variance(new, other)):
                assert shown.derive().value == pytest.approx(shown.value)


def test_every_worked_line_is_true_arithmetic():
    assert_every_line_is_true(ps.bionj(ps.examples.wikipedia_nj))
