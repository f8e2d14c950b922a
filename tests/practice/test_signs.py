"""A wrong sign is a named mistake, in every number that is asked for."""

import pytest
from kept_exercises import THIRDS
from students import WITH_NUMBERS, answer_rightly, rounded

import phylostep as ps
from phylostep.teaching.questions import NumberQuestion


def names(verdict):
    return [mistake.name for mistake in verdict.mistakes]


def test_a_dropped_sign_is_not_taken_for_another_mistake_that_gives_the_same():
    tutor = ps.practice("nj", taxa=5, ask="adjusted")
    assert tutor.question.quantity.value == -28
    assert any(28 in mistake.answers for mistake in tutor.question.mistakes)
    assert tutor.answer("28").message.startswith("It looks as if you dropped the minus sign. ")
    answer_rightly(tutor)
    assert repr(tutor).endswith("Along the way you dropped the minus sign.")


@pytest.mark.parametrize("method", WITH_NUMBERS)
def test_in_every_kind_of_number(method):
    questions = ps.practice(method)._progress.tutor.exercise.questions
    numbers = [q for q in questions if isinstance(q, NumberQuestion) and q.quantity.value]
    assert numbers
    for question in numbers:
        verdict = question.judge(rounded(-question.quantity.value))
        assert (names(verdict), verdict.correct, verdict.counted) == (["wrong sign"], False, True)


@pytest.mark.parametrize("answer", ["-32/3", "-10.7", "−10.67", "-(5+9+9+9)/3"])
def test_however_it_is_rounded(answer):
    verdict = ps.neighbor_joining(THIRDS).practice().answer(answer)
    assert verdict.message.startswith("It looks as if you put in a minus sign. ")
