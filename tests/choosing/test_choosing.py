from functools import cache
from itertools import permutations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from frames import assert_every_line_is_true
from scipy.stats import chi2
from students import answer_rightly, right_answer

import phylostep as ps
from phylostep.methods.choose_model.nesting import is_nested
from phylostep.substitution.families import model_named

FOLDER = Path(__file__).with_name("iqtree")
TREE = FOLDER / "tree.nwk"


@cache
def on(kind):
    return ps.choose_model(FOLDER / f"{kind}.fasta", TREE)


@pytest.mark.parametrize("kind", ["dna", "protein"])
def test_the_table_is_iqtrees(kind):
    theirs = pd.read_csv(FOLDER / f"{kind}.csv", index_col=0)
    theirs.index = [model_named("model", name) for name in theirs.index]
    run = on(kind)
    assert set(run.table.index) == set(theirs.index)
    assert np.allclose(run.table.loc[theirs.index], theirs, rtol=0, atol=0.01)
    assert run.best == theirs["BIC"].idxmin()
    assert run.steps.with_setting("criterion", "AIC").best.name == theirs["AIC"].idxmin()
    assert_every_line_is_true(run, tolerance=0.03, relative=0.01)


def test_tests_follow_chi_squared_and_halve_it_at_an_edge():
    run = on("dna")
    score = run.table["log_likelihood"]
    plain = run.test("gtr+g", "HKY+G")
    assert plain[:2] == ("hky+g", "gtr+g")
    assert (plain.statistic, plain.df) == (pytest.approx(2 * (score["gtr+g"] - score["hky+g"])), 4)
    assert plain.p == pytest.approx(chi2.sf(plain.statistic, 4))
    edge = run.test("hky", "hky+g")
    assert edge.p == pytest.approx(chi2.sf(edge.statistic, 1) / 2, abs=0)
    both = run.test("hky", "gtr+i")
    assert both.p == pytest.approx(chi2.sf(both.statistic, [4, 5]).mean(), abs=0)
    assert len(run.tests) == 40


def test_under_the_simpler_model_half_of_the_edge_tests_gain_nothing():
    tree, models = "(a:0.2,b:0.3,(c:0.2,d:0.3):0.1);", ["jc69", "jc69+i"]
    runs = (ps.choose_model(ps.simulate(tree, seed=n), tree, models=models) for n in range(40))
    p = np.array([run.test(*models).p for run in runs])
    assert 12 <= (p == 1).sum() <= 28
    assert (p[p < 1] < 0.5).all()


@pytest.mark.parametrize(
    ("kind", "pair"),
    [
        ("dna", ("k2p", "f81")),
        ("dna", ("hky+i", "hky+g")),
        ("dna", ("jc69+g", "gtr")),
        ("dna", ("hky", "hky")),
        ("protein", ("poisson", "lg+g")),
    ],
)
def test_models_that_are_not_nested_are_not_tested(kind, pair):
    with pytest.raises(ps.InputError, match="the test does not apply"):
        on(kind).test(*pair)


def test_no_model_fits_worse_than_one_nested_in_it():
    """On these data GTR+I+G has a lower peak, on which a fit from the usual start stops."""
    models = ["gtr", "gtr+i", "gtr+g", "gtr+i+g"]
    score = ps.choose_model(ps.examples.mitochondrial_dna, models=models).table["log_likelihood"]
    for simpler, richer in permutations(models, 2):
        assert not is_nested(simpler, richer) or score[richer] > score[simpler] - 0.005


def test_a_chance_too_small_for_a_float_is_not_written_as_0():
    data = ps.simulate("(a:0.3,b:0.3,c:0.3);", 40_000, model="k2p+g", kappa=30, alpha=0.1)
    run = ps.choose_model(data, models=["jc69", "k2p", "k2p+g"])
    assert all("below 10⁻³⁰⁰" in step.sentence for step in run.steps[-3:-1])
    assert_every_line_is_true(run, tolerance=0.03, relative=0.01)


def test_a_root_adds_no_parameter_and_characters_have_their_models():
    data = ps.simulate("((a:0.3,b:0.3):0.1,(c:0.3,d:0.3):0.1);", 60, model="mk", states=3)
    table = ps.choose_model(data, "((a,b),(c,d));").table
    assert table["parameters"].to_dict() == {"mk": 5, "mk+g": 6}


def test_the_run_is_a_model_for_other_methods():
    data, run = FOLDER / "dna.fasta", on("dna")
    assert ps.maximum_likelihood(data, model=run).model == "hky+g"
    assert ps.substitution_model(run).model == "hky+g"


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"models": "hky"}, "at least two models"),
        ({"models": ["hky", "lg"]}, "LG is not a model for DNA"),
        ({"models": ["hky", "tn93"]}, 'There is no model "tn93"'),
        ({"tree": "(a,b,zebra);"}, "zebra"),
    ],
)
def test_bad_input_is_refused(given, words):
    with pytest.raises(ps.InputError, match=words):
        ps.choose_model(FOLDER / "dna.fasta", **given)


def test_practice_names_mistakes():
    run = ps.choose_model(FOLDER / "dna.fasta", TREE, models=["jc69", "hky"])
    practice, (k, score) = run.practice(), run.table.loc["jc69", ["parameters", "log_likelihood"]]
    gain = run.test("jc69", "hky").statistic
    slips = {
        "k:hky": (4, "left out the branches"),
        "AIC:jc69": (2 * k + 2 * score, "lost the minus sign"),
        "BIC:jc69": (k * np.log10(400) - 2 * score, "base 10"),
        "pick:AIC": ("jc69", "took the highest AIC"),
        "G:jc69:hky": (gain / 2, "did not double"),
        "keep": ("JC69", "wrong way round"),
    }
    while question := practice.question:
        if question.name in slips:
            slip, words = slips.pop(question.name)
            typed = slip if isinstance(slip, str) else f"{slip:.2f}"
            assert words in practice.answer(typed).message
        assert practice.answer(right_answer(practice)).correct
    assert not slips


@pytest.mark.parametrize("difficulty", ["easy", "hard"])
def test_made_up_problems_can_be_finished(difficulty):
    practice = ps.practice("choose_model", difficulty=difficulty, seed=2)
    answer_rightly(practice)
    assert practice.question is None
