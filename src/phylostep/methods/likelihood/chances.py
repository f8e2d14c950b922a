"""How the lesson's numbers are written, and the chances of change along a branch."""

from collections.abc import Callable
from typing import Any

from phylostep.calculation.expression import Expression, Quantity
from phylostep.calculation.number_style import NumberStyle
from phylostep.methods.likelihood import formulas
from phylostep.substitution.model import SubstitutionModel

STYLE = NumberStyle(3, 0, prefers_fractions=False, is_exact=False, whole_digits=1)
DIGITS = 3


def small(
    key: str, name: str, value: float, derive: Callable[[], Expression] | None = None, **more: Any
) -> Quantity:
    """A number that keeps its digits, however small it is."""
    return Quantity(key, name, value, derive, digits=DIGITS, **more)


def is_even(model: SubstitutionModel) -> bool:
    """Whether every change is as likely, so that a branch has only two chances."""
    family, *additions = model.name.split("+")
    return family in ("jc69", "poisson", "mk") and "f" not in additions


def even_chance(length: float, states: int, stays: bool) -> Quantity:
    """All branches of one length share it."""
    t = small(f"t:{length}", "t", length)
    word, formula = ("same", formulas.same) if stays else ("change", formulas.change)
    end = "as it began" if stays else "in one particular other state"
    return small(
        f"P:{length}:{word}",
        f"P({word},{t.written(STYLE)})",
        float(formula(length, states)),
        lambda: formula(t, states),
        meaning=f"the chance that a branch of this length ends {end}",
    )
