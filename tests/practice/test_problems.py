from itertools import combinations

import naive
import numpy as np
import pytest

import phylostep as ps
from phylostep.methods.joining.exercise import every_way
from phylostep.methods.joining.problems import JoiningSubject
from phylostep.teaching.homework.dealing import deal
from phylostep.teaching.homework.sets import Assignment, Dealt, Task
from phylostep.teaching.order import Order
from phylostep.teaching.questions import NumberQuestion
from phylostep.teaching.subjects import Problem, practised, subject_named

JOINING = [
    (name, twist)
    for name in practised()
    if (twists := subject_named(name).twists) and "ultrametric" in twists
    for twist in (None, *twists)
]


@pytest.mark.parametrize("taxa", [4, 5, 6, 7])
@pytest.mark.parametrize(("method", "twist"), JOINING)
def test_a_problem_can_be_done_by_hand(method, twist, taxa):
    problem = Problem(method, {}).another(
        Order(taxa, ("easy", "medium", "hard")[taxa % 3], twist, taxa)
    )
    matrix, exercise = problem.data["matrix"], problem.exercise()
    assert (matrix.values == matrix.values.round()).all()
    assert "simulated" in matrix.notes[0]
    shapes = set()
    for way in every_way(exercise):
        asked = [each.quantity.value for each in way.questions if isinstance(each, NumberQuestion)]
        assert all((4 * value).denominator == 1 for value in asked)
        lengths = naive.split_lengths(way.walk.tree)
        assert (min(way.walk.tree.lengths[:-1]) > 0) == (twist != "negative branch")
        shapes.add(frozenset(lengths))
    assert len(shapes) == 1
    assert ps.check_ultrametric(matrix).holds == (twist == "ultrametric")
    if twist == "tie":
        assert any(len(getattr(each, "right", ())) > 1 for each in exercise.questions)
    if method == "nj":
        assert ps.check_additive(matrix).holds == (
            twist not in ("near-additive", "negative branch")
        )
    if method == "nj" and twist != "ultrametric":
        table = matrix.to_pandas()
        distances = {pair: table.loc[*pair] for pair in combinations(matrix.labels, 2)}
        closest = {pair for pair in distances if distances[pair] == min(distances.values())}
        assert not {naive.canonical_side(pair, matrix.labels) for pair in closest} & shapes.pop()


def test_problems_are_seeded_and_differ():
    values = [
        ps.practice("nj", seed=seed)._progress.problem.data["matrix"].values
        for seed in (*range(20), 0)
    ]
    assert (values[0] == values[-1]).all()
    assert len({tuple(np.sort(each, axis=None)) for each in values}) == 20


def test_mistakes_seldom_give_the_right_number():
    slips = [
        question.quantity.value in mistake.answers
        for seed in range(10)
        for question in Problem("nj", {}).another(Order(seed=seed)).exercise().questions
        # With three nodes left, dividing by L − 2 changes nothing.
        if isinstance(question, NumberQuestion) and question.group < 2
        for mistake in question.mistakes
    ]
    assert sum(slips) < 0.01 * len(slips)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"taxa": 8}, "taxa can be 4, 5, 6 or 7"),
        ({"method": "upgma", "twist": "negative branch"}, "twist can be None, 'tie' or"),
        ({"method": "ml"}, 'no practice for "ml"'),
        ({"ask": ["cells"]}, 'no kind of question "cells"'),
        ({"model": "p"}, 'no setting "model"'),
    ],
)
def test_impossible_orders_are_refused(options, message):
    with pytest.raises(ps.InputError, match=message):
        ps.practice(**options)


def test_no_tie_moves_the_root():
    for seed in range(20):
        ways = every_way(Problem("upgma", {}).another(Order(twist="tie", seed=seed)).exercise())
        assert len({frozenset(way.walk.tree.clades()) for way in ways}) == 1


@pytest.mark.parametrize("method", ["nj", "upgma", "single_linkage"])
def test_the_quick_arithmetic_is_what_homework_asks(method):
    exercise = Problem(method, {}).another(Order(6, seed=2)).exercise().for_homework()
    asked = [each.quantity.value for each in exercise.questions if each.quantity]
    assert sorted(exercise.arithmetic()) == sorted(asked)


def test_a_search_that_finds_nothing_ends_and_says_so(monkeypatch):
    monkeypatch.setattr("phylostep.teaching.order.MOST_DRAFTS", 30)
    monkeypatch.setattr(JoiningSubject, "suits", lambda *_: False)
    with pytest.raises(ps.InputError, match="No new medium problem of 5 taxa"):
        ps.practice("nj")
    with pytest.raises(ps.InputError, match="No new medium problem of 5 taxa"):
        deal(Dealt(Assignment("Week 3", (Task(Problem("nj", {})),))), [])
