from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import phylostep as ps
from phylostep.calculation.expression import Quantity
from phylostep.calculation.number_style import NumberStyle
from phylostep.teaching.arithmetic import Unreadable, read_arithmetic
from phylostep.teaching.questions import NumberQuestion, names_in


def judged(answer, value):
    quantity = Quantity("x", "x", Fraction(value))
    details = {"name": "", "kind": "", "prompt": "", "group": None}
    return NumberQuestion(quantity=quantity, style=NumberStyle(), **details).judge(answer)


@pytest.mark.parametrize(
    "answer",
    [
        "9.5",
        "9,5",
        " 19/2 ",
        "9 1/2",
        "9½",
        "(4+5+10)/2",
        "=[4+5+10]÷(4−2)",
        "r(A) = 9.50",
        "0.5×19",
        "2(4.75)",
        9.5,
        Fraction(19, 2),
        "950%",
        "~9.50",
        "19/2 ~ 9.5",
        "9.5000...",
        "9.50…",
        "9.50.",
    ],
)
def test_ways_to_write_one_number(answer):
    assert judged(answer, "9.5").correct


@pytest.mark.parametrize(
    ("value", "right", "wrong"),
    [
        ("4/3", ["1.33", "1,333", "1.3333333", "1+0.33"], ["1", "1.3", "1.34", "1.334", "-1.33"]),
        ("2/3", ["0.67", ".66", "0.667"], ["1", "0.7", "0.68"]),
        ("-31/3", ["-10.3", "−10.33"], ["-10", "10.33", "-10.4"]),
        ("0.0349", ["0.035", "0.0349"], ["0.03", "0"]),
        ("7", ["7", "7.0", "07"], ["7.01", "6.9", "6.99"]),
        ("0", ["0", "-0.0"], ["0.01"]),
    ],
)
def test_sensible_rounding(value, right, wrong):
    assert [answer for answer in right + wrong if judged(answer, value).correct] == right


def test_rounding_too_far_is_told():
    assert "rounded too far" in judged("1", "4/3").message
    assert not judged("1.3", "4/3").counted
    assert "rounded" not in judged("3/10", "0.4").message


@pytest.mark.parametrize(
    "answer",
    [
        "",
        "nine",
        "1 2",
        "4+",
        "1/0",
        "ln(0)",
        "9**9**9",
        "1e999999999",
        "(" * 150,
        "9" * 300,
        "__import__('os').getpid()",
        "N0",
        "1.2.3",
        None,
    ],
)
def test_what_cannot_be_read_is_no_wrong_try(answer):
    tutor = ps.practice("nj", taxa=4)
    verdict = tutor.answer(answer)
    assert (verdict.correct, verdict.counted) == (False, False)
    assert tutor._progress.tutor.actions == []


@settings(max_examples=400)
@given(st.text("0123456789.,+-*/() el½n%=x", max_size=14) | st.text(max_size=8))
def test_any_text_is_a_number_or_unreadable(text):
    try:
        assert abs(read_arithmetic(text).value) >= 0
    except Unreadable:
        assert not judged(text, 1).counted


@pytest.mark.parametrize("answer", ["A D", "a–d", "AD", "(A, D)", "a and d", ["A", "D"]])
def test_ways_to_name_a_pair(answer):
    assert names_in(answer, list("ABCDN"), "") == [0, 3]


def test_names_that_hold_other_names():
    assert names_in("sea lion - seal", ["seal", "sea", "sea lion"], "") == [2, 0]
    assert names_in("z Z", ["Z", "z"], "") == [1, 0]
    with pytest.raises(Unreadable):
        names_in("A Q", list("ABC"), "")
