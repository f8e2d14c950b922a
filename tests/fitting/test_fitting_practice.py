from collections import Counter

import pytest
from students import answer_rightly

import phylostep as ps
from phylostep.teaching.order import Order
from phylostep.teaching.questions import NumberQuestion
from phylostep.teaching.subjects import Problem

METHODS = ["least_squares", "minimum_evolution", "additive_phylogeny"]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("taxa", [4, 5, 6, 7])
def test_a_problem_can_be_done_by_hand(method, taxa):
    for seed, difficulty in enumerate(("easy", "medium", "hard")):
        problem = Problem(method, {}).another(Order(taxa, difficulty, seed=seed))
        values, exercise = problem.data["matrix"].values, problem.exercise()
        assert (values == values.round()).all()
        assert (values > 0).sum() == taxa * (taxa - 1)
        assert min(exercise.walk.tree.lengths[:-1]) > 0
        numbers = [each for each in exercise.questions if isinstance(each, NumberQuestion)]
        whole = [each for each in numbers if each.kind not in ("mean", "sum", "change")]
        assert all(each.quantity.value.denominator == 1 for each in whole)
        assert taxa > 5 or all(12 % each.quantity.value.denominator == 0 for each in numbers)


@pytest.mark.parametrize(
    ("method", "settings", "names"),
    [
        ("least_squares", {}, {"divides by taxa", "wrong limb", "leaves out λ", "pairs twice"}),
        ("least_squares", {"weights": "Fitch-Margoliash"}, {"no weight", "weight 1/d"}),
        ("minimum_evolution", {}, {"one pair", "halves", "leaves out λ"}),
        ("minimum_evolution", {"criterion": "balanced"}, {"plain mean"}),
        ("additive_phylogeny", {}, {"forgets to halve", "nearest taxon", "keeps the limb"}),
    ],
)
def test_mistakes_are_named(method, settings, names):
    named = Counter()
    for seed in range(2):
        tutor = ps.practice(method, 7, seed=seed, **settings)
        for question in tutor._progress.tutor.exercise.questions:
            for mistake in question.mistakes if isinstance(question, NumberQuestion) else ():
                verdict = question.judge(str(next(iter(mistake.answers))))
                named[mistake.name] += mistake in verdict.mistakes
        answer_rightly(tutor)
        assert tutor.question is None
    assert names <= set(+named)


def test_lengths_that_cannot_be_found_by_hand_are_given():
    tutor = ps.least_squares("(a,b,c,d,e);", ps.examples.wikipedia_nj).practice()
    assert tutor.question.kind == "path"
