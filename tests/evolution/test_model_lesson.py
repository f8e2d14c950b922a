import numpy as np
import pytest
from frames import assert_every_line_is_true
from scipy.linalg import expm
from students import answer_rightly

import phylostep as ps
from phylostep.calculation.expression import Quantity
from phylostep.cli import main
from phylostep.stepping.tables import TablePanel
from phylostep.substitution.families import FAMILIES

MODELS = [*FAMILIES, "hky+g", "gtr+i", "lg+i+g", "mk+g"]


def numbers_in(step):
    tables = [panel for panel in step.panels if isinstance(panel, TablePanel)]
    cells = [cell for table in tables for row in table.rows for cell in row.cells]
    return [each for each in (*cells, *step.featured, *step.prose) if isinstance(each, Quantity)]


@pytest.mark.parametrize("name", MODELS)
def test_every_worked_line_comes_to_the_engines_number(name):
    for length in (0, 0.01, 0.7, 30):
        for step in ps.substitution_model(name, length=length).steps:
            for number in numbers_in(step):
                if number.derive:
                    assert number.derive().value == pytest.approx(number.value, abs=1e-12), number
    assert_every_line_is_true(ps.substitution_model(name), tolerance=0.004, relative=0.02)


@pytest.mark.parametrize("name", FAMILIES)
def test_probabilities_are_the_exponential_of_the_rates(name):
    run = ps.substitution_model(name, length=0.4)
    assert np.allclose(run.probabilities, expm(0.4 * run.rate_matrix.to_numpy()))


def test_the_textbooks_formulas():
    t, kappa = 0.5, 4
    jukes = ps.substitution_model("jc69", length=t).probabilities
    assert jukes.loc["A", "A"] == pytest.approx(1 / 4 + 3 / 4 * np.exp(-4 * t / 3))
    kimura = ps.substitution_model("k2p", kappa=kappa, length=t).probabilities
    slow, fast = np.exp(-4 * t / (kappa + 2)), np.exp(-2 * t * (kappa + 1) / (kappa + 2))
    assert kimura.loc["C", "T"] == pytest.approx(1 / 4 + slow / 4 - fast / 2)
    half_still = ps.substitution_model("jc69+i", invariable=0.5, length=t / 2).probabilities
    assert half_still.loc["A", "G"] == pytest.approx(jukes.loc["A", "G"] / 2)


@pytest.mark.parametrize("name", ["gtr+i+g", "hky", "wag", "mk"])
def test_every_control_works_at_both_ends_and_keeps_the_step(name):
    walk = ps.substitution_model(name).steps
    for control in walk.controls[1:]:
        for value in (control.options[0], control.options[-1]):
            other = walk.with_setting(control.name, value)
            assert {c.value for c in other.controls if c.name == control.name} == {value}
            assert other.model.frequencies.sum() == pytest.approx(1)
            assert other[other.same_place(walk, 3)].title == walk[3].title


def test_the_menu_reaches_every_model_from_one_with_parameters():
    walk = ps.substitution_model("gtr+g", frequencies=[0.1, 0.2, 0.3, 0.4], alpha=2).steps
    for title in walk.controls[0].options:
        assert walk.with_setting("start", "T").with_setting("model", title)[-1].stage == title
    assert walk.with_setting("model", "HKY+G").model.parameters["alpha"] == 2


def test_a_longer_branch_only_adds_differences_under_jc69():
    rows = [ps.substitution_model(length=t).step.panels[0].alignment.codes for t in (0, 0.2, 2)]
    none, few, many = (set(np.flatnonzero(before != after)) for before, after in rows)
    assert set() == none < few < many


def test_counted_frequencies_outlast_other_models_and_saving(tmp_path):
    data = {"a": "AAAACCGT", "b": "AAAACCGT"}
    run = ps.substitution_model("jc69", data)
    run._set("model", "F81")
    run.save(tmp_path / "run.json")
    for each in (run, ps.load(tmp_path / "run.json"), ps.substitution_model(alignment=data)):
        assert each.parameters["frequencies"] == {"A": 0.5, "C": 0.25, "G": 0.125, "T": 0.125}
        assert "counted in your alignment" in each.steps[1].sentence
    assert "made up" in ps.substitution_model("f81").steps[1].sentence
    with pytest.raises(ps.InputError, match="LG is not a model for DNA"):
        ps.substitution_model("lg", data)
    with pytest.raises(ps.InputError, match="The model must be a name"):
        ps.substitution_model(data)


def test_the_length_is_set_from_python_and_checked():
    run = ps.substitution_model()
    run.length = 0
    assert np.array_equal(run.probabilities, np.eye(4))
    with pytest.raises(ps.InputError, match="length must be a number from 0"):
        run.length = -1


def test_the_command_prints_the_probabilities(capsys):
    assert main(["substitution-model", "--model", "mk", "--states", "3", "--length", "0"]) == 0
    assert capsys.readouterr().out.splitlines()[:2] == ["from,0,1,2", "0,1.0,0.0,0.0"]


def test_practice_names_mistakes():
    practice = ps.substitution_model("f81", length=0.5).practice()
    assert practice.question.prompt == "Work out the rate: Q(A→T) = s(A↔T) × π(T) / μ"
    assert "used the start's frequency" in practice.answer("0.483").message
    assert "did not divide by μ" in practice.answer("0.3").message
    for right in ("0.414", "0.207", "0.502"):
        assert practice.answer(right).correct
    assert "took rate × length" in practice.answer("0.207").message
    assert practice.answer("0.149").correct


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_made_up_problems_can_be_finished(difficulty):
    practice = ps.practice("substitution_model", difficulty=difficulty, seed=2)
    answer_rightly(practice)
    assert practice.question is None
