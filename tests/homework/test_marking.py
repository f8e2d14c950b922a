from fractions import Fraction
from itertools import combinations, cycle

import numpy as np
import pytest
from classroom import MEANS, joined, jukes_cantor

import phylostep as ps
from phylostep.exports.homework.forms import form_for
from phylostep.teaching.homework.marking import mark

METHODS = [("nj", {}), ("nj", {"notation": "Q"}), *((method, {}) for method in MEANS)]
HARRISON = ps.examples.harrison_additive


def dealt(method="nj", **options):
    hand = ps.problem_set(method, students=["ana"], seed=3, **options)["ana"]
    return hand, hand.problems[0].exercise().for_homework()


def lost(exercise, answers):
    return [place for place, each in mark(exercise, answers).marks.items() if not each.is_earned]


@pytest.mark.parametrize(("method", "settings"), METHODS)
def test_any_one_slip_carried_through_costs_one_mark(method, settings):
    hand, exercise = dealt(method, **settings)
    right = joined(hand.matrix, method, q=bool(settings))
    assert {each.outcome for each in mark(exercise, right).marks.values()} == {"right"}
    tables = [table for _, tables in form_for(exercise).sections for table in tables]
    blanks = {cell.place for table in tables for row in table.rows for cell in row}
    assert blanks - {""} == set(right)
    for place in (each for each in right if each != "tree" and "pair" not in each):
        for slip in (lambda value: value + 11, lambda value: value - 13.125):
            answers = joined(hand.matrix, method, {place: slip}, q=bool(settings))
            assert lost(exercise, answers) == [place]


@pytest.mark.parametrize("method", ["nj", "upgma"])
def test_a_wrong_pair_costs_one_mark_and_shows_in_the_tree(method):
    hand, exercise = dealt(method)
    wrong_trees = 0
    for pair in combinations(range(5), 2):
        answers = joined(hand.matrix, method, {"round 1, pair 1": pair})
        is_right = answers == joined(hand.matrix, method)
        assert lost(exercise, answers) == ([] if is_right else ["round 1, pair 1"])
        wrong_trees += not mark(exercise, answers).is_right_tree
    assert wrong_trees >= 8


@pytest.mark.parametrize("method", ["nj", "upgma"])
def test_either_side_of_a_tie_is_right(method):
    hand, exercise = dealt(method, twist="tie")
    first, last = (joined(hand.matrix, method, tie=tie) for tie in (0, -1))
    assert first != last
    for marked in (mark(exercise, first), mark(exercise, last)):
        assert {each.outcome for each in marked.marks.values()} == {"right"}
        assert marked.is_right_tree


@pytest.mark.parametrize("rounding", ["written", "carried"])
@pytest.mark.parametrize("method", ["nj", "upgma"])
def test_rounding_is_free_even_after_a_slip(method, rounding):
    data = "a\nb 7\nc 11 13\nd 17 10 8\ne 19 23 12 5\nf 21 16 29 31 14"
    hand, exercise = dealt(method, data=data)
    assert lost(exercise, joined(hand.matrix, method, rounding=rounding)) == []
    slips = {"round 1, distance 1": lambda value: value + 1}
    assert lost(exercise, joined(hand.matrix, method, slips, rounding=rounding)) == list(slips)


def test_a_mistake_is_named_and_a_skipped_number_costs_only_itself():
    _, exercise = dealt(data=HARRISON)
    answers = joined(HARRISON, slips={"round 1, divergence 1": lambda value: value / 2})
    del answers["round 1, distance 1"]
    marks = mark(exercise, answers).marks
    assert lost(exercise, answers) == ["round 1, divergence 1", "round 1, distance 1"]
    assert "divided by L" in marks["round 1, divergence 1"].comment
    assert "(4 + 5 + 10) / (4 − 2) = 9.5" in marks["round 1, divergence 1"].working
    assert marks["round 1, adjusted 1"].outcome == "carried"


@pytest.mark.parametrize("first", [{}, {"round 1, divergence 1": lambda value: value + 3}])
def test_a_dropped_sign_is_a_named_mistake_that_costs_no_pair(first):
    hand, exercise = dealt()
    adjusted = [place for place in joined(hand.matrix) if "adjusted" in place]
    answers = joined(hand.matrix, slips=first | dict.fromkeys(adjusted, abs))
    assert lost(exercise, answers) == [*first, *adjusted]
    marks = mark(exercise, answers).marks
    assert {marks[place].mistake[0] for place in adjusted} == {"wrong sign"}


@pytest.mark.parametrize("method", ["nj", "upgma", "single_linkage"])
@pytest.mark.parametrize("filler", ["0", "1", "5"])
def test_one_number_in_every_blank_earns_little(method, filler):
    hand, exercise = dealt(method)
    right = joined(hand.matrix, method, {"round 1, pair 1": (0, 4)})
    answers = {place: each if "pair" in place else filler for place, each in right.items()}
    assert mark(exercise, answers).earned <= 0.25 * len(right)


@pytest.mark.parametrize(
    "text", ["nine", "1/0", "9" * 500, "1" + "/1e-99" * 9, "__import__('os')", "ln(0)", "(" * 190]
)
def test_an_unreadable_answer_costs_only_itself(text):
    _, exercise = dealt(data=HARRISON)
    spoilt = dict.fromkeys(["round 1, divergence 2", "round 1, pair 1", "tree"], text)
    assert lost(exercise, joined(HARRISON) | spoilt) == list(spoilt)


@pytest.mark.parametrize(
    ("method", "tree", "is_right"),
    [
        ("nj", "((d:7,c:2)Y:1,b,a);", True),
        ("nj", "(A and B) (C and D)", True),
        ("nj", "(A,(B,[CD]))", True),
        ("nj", "Tree: (B,A),(D,C)", True),
        ("nj", "(B,A),(D,C) unrooted", True),
        ("nj", "Answer: ((A,B),(C,D)) (drawn by hand)", True),
        ("nj", "((A,B),(C,drawn))", False),
        ("nj", "((A,C),(B,D))", False),
        ("nj", "(A,B,C,D)", False),
        ("nj", "((A,B),C)", False),
        ("nj", "((A,B),(C,D,D))", False),
        ("upgma", "(D,(C,(B,A)))", True),
        ("upgma", "((A,B),(C,D))", False),
    ],
)
def test_trees_are_compared_by_their_groups(method, tree, is_right):
    _, exercise = dealt(method, data=HARRISON)
    assert mark(exercise, {"tree": tree}).marks["tree"].is_earned == is_right


def test_a_miscount_is_carried_into_the_corrected_distance():
    hand, exercise = dealt("distances", model="jc69")
    assert lost(exercise, jukes_cantor(hand.alignment)) == []
    assert lost(exercise, jukes_cantor(hand.alignment, slip=1)) == ["ant and bee, p"]
    assert len(lost(exercise, jukes_cantor(hand.alignment, slip=10))) == 2


@pytest.mark.parametrize("model", ["p", "jc69"])
def test_working_from_input_that_the_form_rounds(model):
    tree = "((a:.1,b:.05):.03,(c:.02,d:.1):.02,(e:.07,f:.01):.04);"
    data = ps.distances(ps.simulate(tree, 333, seed=2), model=model).matrix
    _, exercise = dealt(data=data)
    shown = ps.read_matrix([list(map(float, row)) for row in form_for(exercise).given], data.labels)
    assert (shown.values != data.values).any()
    assert lost(exercise, joined(shown)) == []


def is_number(place):
    return place != "tree" and "pair" not in place


def to_digits(answers, digits):
    return {
        place: f"{float(Fraction(each)):.{digits}g}" if is_number(place) else each
        for place, each in answers.items()
    }


def as_shown(exercise):
    rows = [list(map(float, row)) for row in form_for(exercise).given]
    return ps.read_matrix(rows, exercise.history.matrix.labels)


@pytest.mark.parametrize("method", ["nj", "upgma"])
@pytest.mark.parametrize("seed", range(3))
def test_long_decimals_may_be_worked_as_shown_or_in_full_to_any_precision(method, seed):
    upper = np.triu(np.random.default_rng(seed).integers(20_000, 300_000, (5, 5)) * 10 + 5, 1)
    data = ps.read_matrix((upper + upper.T) / 10**7, list("ABCDE"))
    _, exercise = dealt(method, data=data)
    assert (as_shown(exercise).values != data.values).any()
    for matrix in (as_shown(exercise), data):
        for digits in (4, 8, 15):
            marks = mark(exercise, to_digits(joined(matrix, method), digits)).marks
            assert {each.outcome for each in marks.values()} == {"right"}


def test_pairs_that_tie_as_shown_are_both_right():
    _, exercise = dealt("upgma", data="a\nb 0.10000001\nc 0.10000004 0.2\nd 0.3 0.3 0.3")
    first, last = (joined(as_shown(exercise), "upgma", tie=tie) for tie in (0, -1))
    assert first != last
    assert lost(exercise, first) == lost(exercise, last) == []


@pytest.mark.parametrize("model", ["jc69", "k2p", "f84", "tn93+g"])
@pytest.mark.parametrize("filler", ["0", "0.001"])
def test_filler_earns_nothing_in_distances(model, filler):
    _, exercise = dealt("distances", model=model)
    marks = mark(exercise, dict.fromkeys(mark(exercise, {}).marks, filler)).marks
    assert "carried" not in {each.outcome for each in marks.values()}


@pytest.mark.parametrize(("method", "taxa"), [("nj", 5), ("upgma", 4), ("single_linkage", 5)])
def test_zeros_from_any_point_on_earn_what_blanks_do(method, taxa):
    hand, exercise = dealt(method, taxa=taxa)
    right = joined(hand.matrix, method)
    numbers = [place for place in right if is_number(place) and right[place] != "0"]
    for start in range(0, len(numbers), 1 + len(numbers) // 15):
        zeros = dict(zip(numbers[start:], cycle(["0", "0.0", "1-1"])))
        assert lost(exercise, right | zeros) == list(zeros)


@pytest.mark.parametrize("method", ["nj", "upgma", "single_linkage"])
def test_working_from_an_honest_zero_is_carried(method):
    hand, exercise = dealt(method)
    early = ("round 1", "round 2")
    for place, right in joined(hand.matrix, method).items():
        if place.startswith(early) and is_number(place) and right != "0":
            answers = joined(hand.matrix, method, {place: lambda _: Fraction(0)})
            assert lost(exercise, answers) == [place]


@pytest.mark.parametrize("method", ["nj", "upgma"])
@pytest.mark.parametrize(
    "options", [{"tie": -1}, {"slips": {"round 1, distance 2": lambda value: value - 13.125}}]
)
def test_blank_picks_cost_only_themselves(method, options):
    hand, exercise = dealt(method, twist="tie")
    answers = joined(hand.matrix, method, **options)
    picks = {place: "" for place in answers if "pair" in place}
    assert set(lost(exercise, answers | picks)) == {*picks, *options.get("slips", ())}


@pytest.mark.parametrize("method", ["nj", "upgma"])
def test_a_mistyped_pick_costs_only_itself(method):
    hand, exercise = dealt(method)
    right, place = joined(hand.matrix, method), "round 1, pair 1"
    for pair in map(list, combinations(hand.matrix.labels, 2)):
        if pair != right[place]:
            assert lost(exercise, right | {place: pair}) == [place]
            assert "as if you had" in mark(exercise, right | {place: pair}).marks[place].working


@pytest.mark.parametrize("name", ["Homo_sapiens", "homo  sapiens", "'Homo\u00a0sapiens'"])
def test_a_name_may_be_spaced_in_any_way(name):
    data = ps.read_matrix(HARRISON.values, ["Homo sapiens", "Pan_paniscus", "cat", "E"])
    _, exercise = dealt(data=data)
    tree = f"The tree: (({name}, Pan paniscus), (cats, E:1e-3))"
    assert mark(exercise, {"tree": tree}).marks["tree"].is_earned


@pytest.mark.parametrize(
    ("distance", "typed", "words"),
    [("0.0698", "0.03", "two significant digits"), ("0.698", "0.3", "two decimal places")],
)
def test_feedback_on_rounding_uses_the_words_of_the_form(distance, typed, words):
    _, exercise = dealt("upgma", data=f"a\nb {distance}\nc 0.9 0.9", read_as="distances")
    place = "round 1, height 1"
    assert f"keep {words}" in mark(exercise, {place: typed}).marks[place].comment


def test_a_number_that_is_only_copied_is_written_once():
    _, exercise = dealt(data=HARRISON)
    assert mark(exercise, {}).marks["round 3, branch 1"].working == "the last edge = d(Y,D) = 7"
