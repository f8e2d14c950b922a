"""Where numbers are fractions, and where a worked line brackets them."""

from fractions import Fraction

import pytest

import phylostep as ps
from phylostep.calculation.expression import Quantity
from phylostep.calculation.number_style import NumberStyle
from phylostep.calculation.worked_line import as_text

THIRDS, TWO = Quantity("a", "a", Fraction(7, 3)), Quantity("b", "b", Fraction(2))


@pytest.mark.parametrize(
    ("expression", "in_fractions", "in_decimals"),
    [
        (THIRDS / TWO, "a / b = (7/3) / 2 = 7/6", "a / b = 2.33 / 2 ≈ 1.17"),
        (TWO / THIRDS, "b / a = 2 / (7/3) = 6/7", "b / a = 2 / 2.33 ≈ 0.86"),
        (THIRDS * TWO, "a × b = (7/3) × 2 = 14/3", "a × b = 2.33 × 2 ≈ 4.67"),
        (TWO * THIRDS, "b × a = 2 × (7/3) = 14/3", "b × a = 2 × 2.33 ≈ 4.67"),
        (THIRDS - TWO, "a − b = 7/3 − 2 = 1/3", "a − b = 2.33 − 2 ≈ 0.33"),
    ],
)
def test_a_fraction_is_bracketed_in_a_product_or_quotient(expression, in_fractions, in_decimals):
    x = Quantity.worked("x", "x", expression)
    assert as_text(x, NumberStyle()) == f"x = {in_fractions}"
    assert as_text(x, NumberStyle(prefers_fractions=False)) == f"x = {in_decimals}"


@pytest.mark.parametrize(
    ("name", "in_fractions"),
    [
        ("wikipedia_nj", True),
        ("carr_upgma_vs_wpgma", True),
        ("cities", False),
        ("languages", False),
    ],
)
def test_fractions_are_the_default_only_where_they_stay_small(name, in_fractions):
    style = ps.neighbor_joining(getattr(ps.examples, name)).step.style
    assert style.is_exact
    assert style.prefers_fractions == in_fractions


def test_bionj_opens_in_decimals():
    style = ps.bionj(ps.examples.wikipedia_5s_rrna).step.style
    assert style.is_exact
    assert not style.prefers_fractions
