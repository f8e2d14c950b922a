import csv
import json
import math
import re
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
import pytest
from frames import assert_every_line_is_true, shown_lines
from random_trees import caterpillar

import phylostep as ps
from phylostep.calculation.expression import evaluated
from phylostep.stepping.plots import ChartPanel
from phylostep.views.frames import encode_frames, encode_lesson

PHANGORN = Path(__file__).parents[1] / "evolution" / "phangorn"
TREE = "(((a:0.1,b:0.15):0.1,c:0.2):0.05,d:0.3);"
DNA = {"a": "CAR", "b": "CA-", "c": "TAG", "d": "AAG"}
PROTEIN = {"a": "L", "b": "X", "c": "L", "d": "E"}
CHARACTERS = {"a": "01", "b": "0?", "c": "12", "d": "12"}
CASES = [(DNA, "jc69"), (DNA, "gtr+i+g"), (DNA, "k2p+i"), (PROTEIN, "lg+g"), (CHARACTERS, "mk")]


def titled(run, title):
    return next(step for step in run.steps if step.title == title)


def chart_of(step):
    return next(panel for panel in step.panels if isinstance(panel, ChartPanel))


def test_the_result_is_phangorns():
    figures = dict(csv.reader((PHANGORN / "figures.csv").read_text().splitlines()))
    values = {"kappa": 3.5, "alpha": 0.6, "frequencies": (0.1, 0.2, 0.3, 0.4)}
    run = ps.likelihood(PHANGORN / "tree.nwk", PHANGORN / "dna.fasta", "hky+g", **values)
    assert run.log_likelihood == pytest.approx(float(figures["hky+g"]), abs=1e-5)
    assert run.sites.log_likelihood.sum() == pytest.approx(run.log_likelihood)
    assert list(run.sites.index) == list(range(1, run.alignment.n_sites + 1))
    assert run.steps[-3].featured[-1].value == pytest.approx(run.log_likelihood)


@pytest.mark.parametrize(("data", "model"), CASES)
def test_the_lessons_own_arithmetic_comes_to_the_engines_numbers(data, model):
    @cache
    def from_scratch(quantity):
        value = evaluated(quantity.derive(), from_scratch) if quantity.derive else quantity.value
        assert value == pytest.approx(quantity.value, rel=1e-9, abs=0), quantity.name
        return value

    run = ps.likelihood(TREE, data, model)
    assert from_scratch(run.steps[-1].featured[0]) == pytest.approx(run.log_likelihood)
    assert_every_line_is_true(run, tolerance=1e-300, relative=0.03)


def test_the_sum_over_all_ancestors_is_what_pruning_gives():
    run = ps.likelihood(TREE, DNA, "hky", kappa=4)
    step = titled(run, "The long way")
    assert "all 64 ways" in step.sentence
    assert step.featured[-1].value == pytest.approx(run.sites.likelihood[1])
    ways = run.steps.numbers(0).histories
    at_first = [sum(chance.value for way, chance in ways if way[0] == s) for s in range(4)]
    assert list(run.ancestors(1).iloc[0]) == pytest.approx(at_first / run.sites.likelihood[1])


def test_two_sequences_peak_at_their_jukes_cantor_distance():
    pair = {"a": "ACGTACGTAC", "b": "ACGTACGAGG"}
    distance = ps.distances(pair, model="jc69").matrix.values[0, 1]
    run = ps.likelihood(pair)
    assert run.tree.distances().loc["a", "b"] == pytest.approx(distance, rel=1e-3)
    last = run.steps[-1]
    assert last.featured[0].value == pytest.approx(run.log_likelihood)
    assert last.featured[1].value == pytest.approx(distance)
    curve = chart_of(last).series[0]
    assert curve.x[curve.y.argmax()] == pytest.approx(distance)
    farther = run.steps.with_setting("apart", 1)
    assert farther[-1].featured[0].value == pytest.approx(farther.pruned.log_likelihood)
    assert farther.pruned.log_likelihood < run.log_likelihood


@pytest.mark.parametrize(
    ("other", "said"), [("CATG", "no peak"), ("ACGT", "length, 0:"), ("----", "nothing to compare")]
)
def test_pairs_at_the_extremes(other, said):
    run = ps.likelihood("(a:0.1,b:0.1);", {"a": "ACGT", "b": other})
    assert said in run.steps[2].sentence
    json.dumps(encode_frames(run.steps, range(len(run.steps))), allow_nan=False)


def test_more_sequences_need_a_tree():
    with pytest.raises(ps.InputError, match="just two sequences, and there are 4"):
        ps.likelihood(DNA)


def test_a_tree_without_lengths_gets_the_likeliest():
    data = ps.examples.ape_dna_excerpt
    run = ps.likelihood("((Human,Chimp),Gorilla,Orang);", data)
    assert "No branch lengths were given" in run.steps.notes[-1]
    assert run.steps.curve.top == pytest.approx(run.log_likelihood, abs=1e-4)
    with pytest.raises(ps.InputError, match='"Chimp" has no length'):
        ps.likelihood("((Human:1,Chimp):1,Gorilla:1,Orang:1);", data)


def test_negative_lengths_become_zero_and_the_impossible_is_named():
    run = ps.likelihood(TREE.replace("0.15", "-0.15"), DNA)
    assert run.log_likelihood == ps.likelihood(TREE.replace("0.15", "0"), DNA).log_likelihood
    assert "1 negative branch length became 0" in run.steps.notes[-1]
    run = ps.likelihood("((a:0.1,b:0.1):0.1,c:0,d:-0.1);", DNA)
    assert run.log_likelihood == -math.inf
    assert "site 1 needs a change on a branch of length 0" in run.steps.summary
    json.dumps(encode_frames(run.steps, range(len(run.steps))), allow_nan=False)
    run.set_length("d", 0.1)
    assert math.isfinite(run.log_likelihood)


def test_assumed_parameters_and_odd_units_are_noted():
    notes = " ".join(ps.likelihood(TREE.replace("0.3", "30"), DNA, "k2p+g", alpha=2).steps.notes)
    assert "assumed rather than estimated: kappa = 2." in notes
    assert "30 is very many" in notes


@pytest.mark.parametrize("label", ["branch to Chimp", "branch to Z", "alpha", "rate C↔T"])
def test_the_curve_is_the_score_at_each_value_and_its_peak_the_best(label):
    run = ps.likelihood(ps.examples.ape_tree, ps.examples.mitochondrial_dna, "gtr+g")
    walk = run.steps.with_setting("varied", label)
    curve = chart_of(walk[-1]).series[0]
    moved = walk.with_setting(walk.dial.name, float(curve.x[20]))
    assert moved.pruned.log_likelihood == pytest.approx(curve.y[20])
    assert moved.curve is walk.curve
    assert walk.choose(len(walk) - 1, "peak").pruned.log_likelihood >= curve.y.max() - 1e-4


def test_a_drag_sends_one_frame_and_can_be_undone():
    run = ps.likelihood(TREE, DNA)
    first = run.log_likelihood
    run.go_to(-1)
    run.set_length("a", 0.4)
    assert run.log_likelihood == ps.likelihood(TREE.replace("a:0.1", "a:0.4"), DNA).log_likelihood
    assert list(encode_lesson(run.steps, run.position)["batch"]["frames"]) == [run.position]
    assert run.steps.choose(run.position, "restore").pruned.log_likelihood == first
    with pytest.raises(ps.InputError, match="A length must be"):
        run.set_length("a", -1)


def test_another_model_keeps_the_place():
    run = ps.likelihood(TREE, DNA)
    run.go_to_site(2)
    run._set("model", "HKY+G")
    assert (run.step.stage, run.step.title) == ("Site 2 of 3", "The leaves")


def test_a_thousand_taxa_have_likelihoods_too_small_for_a_float():
    names, chance = [f"t{at}" for at in range(1000)], Random(0)
    tree = re.sub(r":[\d.]+", ":0.1", caterpillar(names))
    run = ps.likelihood(tree, {name: chance.choice("ACGT") + "A" for name in names}, "jc69+g")
    power = math.floor(run.sites.log_likelihood[1] / math.log(10))
    assert power < -400
    raised = str(power).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    assert shown_lines(titled(run, "Every rate"))[0].endswith(f"×10{raised}")
    assert np.allclose(run.ancestors(1).sum(axis=1), 1)
    assert len(encode_frames(run.steps, range(len(run.steps)))["frames"]) < 25


def test_pies_bear_letters_in_slides_and_figures(tmp_path):
    run = ps.likelihood(TREE, DNA)
    run.go_to([step.title for step in run.steps].index("The ancestors"))
    run.save(tmp_path / "slide.svg")
    run.tree.save(tmp_path / "figure.svg", pies=run.ancestors(1))
    slices = int((run.ancestors(1) >= 0.005).sum().sum())
    for name in ("slide.svg", "figure.svg"):
        assert (tmp_path / name).read_text().count("<polygon") == slices
    assert (tmp_path / "figure.svg").read_text().count(">C<") == 3
    assert (
        sum(trace.name == "slice" for trace in run.tree.plot(pies=run.ancestors(1)).data) == slices
    )
    with pytest.raises(ps.InputError, match='a pie for "nobody"'):
        run.tree.plot(pies={"nobody": {"A": 1}})
