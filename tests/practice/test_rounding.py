"""What follows from a rounded answer that was accepted is right too."""

import json

import pytest
import simulated
from kept_exercises import exercise
from students import Rounder

import phylostep as ps
from phylostep.teaching.questions import NumberQuestion

RUNS = {
    "nj": lambda seed: ps.neighbor_joining(simulated.whole_numbers(5, seed)).practice(),
    "upgma": lambda seed: ps.upgma(simulated.whole_numbers(7, seed)).practice(),
    "wpgma": lambda seed: ps.wpgma(simulated.whole_numbers(7, seed)).practice(),
    "k2p": lambda seed: ps.practice("distances", 4, model="k2p", seed=seed),
}


def after(*answers):
    """r(A) is 32/3, r(B) is 34/3, and the branch to A is (5 + r(A) − r(B)) / 2 = 13/6."""
    tutor = exercise("thirds")
    assert all(tutor.answer(each).correct for each in (*answers, "34/3", "10", "28/3"))
    return tutor


@pytest.mark.parametrize("answer", ["2.2", "(5+10.7-11.3)/2", "2.185", "2.18", "2.17", "13/6"])
def test_from_ones_own_numbers_the_exact_ones_or_a_mix(answer):
    assert after("10.7", "11.3").answer(answer).correct


@pytest.mark.parametrize("answer", ["2.21", "2.15", "2.8", "2.5", "4.4", "-2.2", "2"])
def test_nothing_else_is_let_through(answer):
    assert not after("10.7", "11.3").answer(answer).correct


def test_only_for_a_student_who_rounded():
    assert not after("32/3", "34/3").answer("2.2").correct


def test_the_reply_gives_the_exact_number_and_a_wrong_sign_is_still_named():
    tutor = after("10.7", "11.3")
    assert "put in a minus sign" in tutor.answer("-2.2").message
    reply = "Right, from rounded numbers. Without rounding, d(A,Z) = 13/6."
    assert tutor.answer("2.2").message == reply


@pytest.mark.parametrize("method", RUNS)
def test_a_student_who_always_rounds_is_never_wrong_and_no_other_mistake_passes(method):
    carried = 0
    for seed in range(5):
        practice, student = RUNS[method](seed), Rounder()
        while question := practice.question:
            if isinstance(question, NumberQuestion):
                slips = [
                    a for m in question.mistakes if m.name != "rounds early" for a in m.answers
                ]
                for slip in map(str, slips):
                    verdict = question.judge(slip, practice._progress.tutor.rounded)
                    assert verdict.correct == question.judge(slip).correct
            verdict = practice.answer(student.answer(practice))
            assert verdict.correct, (seed, question.name)
            carried += verdict.carried
    assert carried


def test_rounding_a_number_that_was_given_exactly_is_still_a_mistake():
    tutor = ps.upgma([[0, 10.25, 30], [10.25, 0, 31], [30, 31, 0]]).practice("height")
    assert "rounded a number before using it" in tutor.answer("5.15").message


def test_progress_needs_version_2_only_once_it_holds_such_an_answer(tmp_path):
    tutor = after("10.7", "11.3")
    assert json.loads(tutor._session.text())["version"] == 1
    tutor.save(tmp_path / "progress.json")
    tutor.answer("2.2")
    tutor.save(tmp_path / "progress.json")
    assert json.loads(tutor._session.text())["version"] == 2
    other = exercise("thirds")
    other.restore(tmp_path / "progress.json")
    assert other._session.text() == tutor._session.text()
    assert other.answer("2.8").correct


def test_an_answer_that_version_1_refused_stays_a_wrong_try():
    tutor = after("10.7", "11.3")
    saved = json.loads(tutor._session.text())
    saved["actions"] += [[tutor.question.name, "answer", each] for each in ("4.4/2", "13/6")]
    tutor.restore(json.dumps(saved).encode())
    assert json.loads(tutor._session.text()) == saved
    assert tutor.summary.unaided.tolist() == [5, 0]
