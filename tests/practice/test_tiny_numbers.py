import math
from fractions import Fraction

import numpy as np
import pytest

from phylostep.calculation.expression import Quantity
from phylostep.calculation.number_style import NumberStyle
from phylostep.calculation.tiny import from_log
from phylostep.calculation.worked_line import as_text
from phylostep.teaching.questions import Mistake, NumberQuestion

STYLE = NumberStyle(3, 1e-11, False, False)


def small(name, value, derive=None):
    return Quantity(name, name, value, derive, digits=3)


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (4.1e-13, "4.1×10⁻¹³"),
        (4.1004e-13, "4.10×10⁻¹³"),
        (9.9996e-7, "1.00×10⁻⁶"),
        (0.00012345, "0.000123"),
        (0.99996, "1.00"),
        (0.25, "0.25"),
        (Fraction(1, 3), "0.333"),
        (1200.0, "1200"),
        (1, "1"),
        (0.0, "0"),
        (from_log(-1000 * math.log(10) + math.log(2.5)), "2.50×10⁻¹⁰⁰⁰"),
        (from_log(-math.inf), "0"),
        (-math.inf, "−∞"),
    ],
)
def test_significant_digits(value, written):
    assert small("L", value).written(STYLE) == written


def test_a_tiny_divisor_is_bracketed_and_one_past_a_float_has_a_logarithm():
    ratio = Quantity.worked("r", "r", small("a", 1e-13) / small("b", 4e-13))
    assert as_text(ratio, STYLE) == "r = a / b = 1×10⁻¹³ / (4×10⁻¹³) = 0.25"
    assert np.log(small("L", from_log(-2000))).value == -2000


def question():
    a, b = small("a", 2.0349e-7), small("b", 2.0251e-6)
    slip = Mistake("adds", [a.value + b.value], "added", "Multiply.")
    product = small("L", a.value * b.value, lambda: a * b)
    return NumberQuestion(name="L", prompt="", quantity=product, style=STYLE, mistakes=[slip])


@pytest.mark.parametrize(
    "typed", ["4.1e-13", "4.12E-13", "4.1×10^-13", "4,1 x 10^(−13)", "4.1·10⁻¹³", "0.41e-12"]
)
def test_a_tiny_answer_is_right_to_two_significant_digits(typed):
    assert question().judge(typed, {}).correct


@pytest.mark.parametrize("typed", ["0", "0.0", "4.1e-14", "4.1e-12", "5.2e-13", "1e-20"])
def test_other_tiny_answers_are_wrong(typed):
    verdict = question().judge(typed, {})
    assert not verdict.correct
    assert verdict.counted
    assert "close" not in verdict.message


def test_tiny_mistakes_are_named_and_rounding_is_carried():
    assert "added" in question().judge("2.2e-6").message
    assert not question().judge("4e-13").correct
    assert not question().judge("4.19e-13").correct
    assert question().judge("4.0e-13", {"a": Fraction("2e-7"), "b": Fraction("2e-6")}).carried
