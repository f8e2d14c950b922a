import math

import pytest
from students import answer_rightly

import phylostep as ps
from phylostep.calculation.expression import evaluated

TREE, DATA = "((a:0.1,b:0.1):0.3,c:0.3);", {"a": "AC", "b": "GC", "c": "AT"}


def chances(t):
    change = (1 - math.exp(-4 * t / 3)) / 4
    return 1 - 3 * change, change


SAME, CHANGE = chances(0.1)
FAR_SAME, FAR_CHANGE = chances(0.3)
BELOW = [SAME * CHANGE, CHANGE**2, SAME * CHANGE, CHANGE**2]
SITES = ps.likelihood(TREE, DATA).sites.likelihood
SLIPS = [
    ("chance, 0.1, change", 3 * CHANGE, "any change"),
    ("chance, 0.1, change", SAME, "the other chance"),
    ("chance, 0.3, change", 0.3, "length as chance"),
    ("site 1, L, Z, A", SAME + CHANGE, "adds the branches"),
    ("site 1, L, Z, A", SAME * SAME, "the other chance"),
    ("site 1, L, Z, A", SAME * 3 * CHANGE, "any change"),
    ("site 1, down, Z, A", FAR_SAME * BELOW[0], "best state only"),
    ("site 1, down, Z, C", sum(BELOW), "forgets the branch"),
    ("site 1, L", 4 * SITES[1], "forgets the frequencies"),
    ("site 1, log", math.log10(SITES[1]), "log base"),
    ("log likelihood", math.log(SITES.sum()), "adds likelihoods"),
    ("log likelihood", SITES.prod(), "no logarithm"),
]


@pytest.mark.parametrize(("name", "answer", "mistake"), SLIPS)
def test_mistakes_are_named(name, answer, mistake):
    practice = ps.likelihood(TREE, DATA).practice()
    while practice.question.name != name:
        answer_rightly(practice, 1)
    verdict = practice.answer(f"{answer:.4g}")
    assert not verdict.correct
    assert mistake in [each.name for each in verdict.mistakes]


@pytest.mark.parametrize("digits", [2, 3])
@pytest.mark.parametrize("taxa", [3, 6])
def test_a_calculator_that_rounds_every_number_is_right_throughout(taxa, digits):
    practice, typed = ps.practice("likelihood", taxa, difficulty="hard", seed=digits), {}
    while question := practice.question:
        value = evaluated(question.quantity.derive(), lambda each: typed.get(each.key, each.value))
        text = f"{value:.2f}" if value < 0 else f"{value:.{digits - 1}e}"
        typed[question.quantity.key] = float(text)
        assert practice.answer(text).correct, (question.name, text)


def test_other_models_give_their_chances_and_characters_can_be_practised():
    practice = ps.practice("likelihood", 3, model="k2p", kappa=4, seed=1)
    assert practice.question.kind == "partial"
    answer_rightly(practice)
    answer_rightly(ps.likelihood(TREE, {"a": "01", "b": "1?", "c": "10"}).practice())


def test_rate_classes_are_not_done_by_hand():
    with pytest.raises(ps.InputError, match="pruning 4 times over"):
        ps.likelihood(TREE, DATA, "jc69+g").practice()
